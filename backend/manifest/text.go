// Package manifest reads what people write: manifests, actions and scheduler configurations, as
// YAML or JSON. Every mistake is reported with its file and line.
package manifest

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads a file, stopping just past MaxBytes.
func ReadFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	return readAll(name, file)
}

// ReadInput is ReadFile, but reads stdin for the name "-".
func ReadInput(name string, stdin io.Reader) ([]byte, error) {
	if name == "-" {
		return readAll("stdin", stdin)
	}
	return ReadFile(name)
}

func readAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return data, nil
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Problems{{File: name, Message: err.Error()}}
}

func asText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// Text decodes UTF-8, or UTF-16 with a byte-order mark.
func Text(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", Invalid("the input is over the limit of %d MiB", MaxBytes>>20)
	}
	text, err := io.ReadAll(asText(bytes.NewReader(data)))
	if err != nil {
		return "", Invalid("the input is not text: %v", err)
	}
	return string(text), nil
}
