package trace

import (
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"
	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// Version is the first byte of an encoded attempt. Fields may be added without raising it.
const Version = 1

// maxDecoded bounds what a blob may expand to. An attempt over 5,000 nodes needs a few megabytes.
const maxDecoded = 128 << 20

var (
	compressor   = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)))
	decompressor = must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxDecoded)))
	// A plugin's message may hold any bytes, and must not make its attempt unreadable.
	decoder = must(cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode())
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Encode returns the version byte followed by the zstd-compressed CBOR of the clock and the attempt.
// The digest covers everything but the clock.
func Encode(a *Attempt) (blob []byte, digest uint64, err error) {
	clock, err := cbor.Marshal(a.Clock)
	if err != nil {
		return nil, 0, err
	}
	body, err := cbor.Marshal(a)
	if err != nil {
		return nil, 0, err
	}
	return compressor.EncodeAll(append(clock, body...), []byte{Version}), xxhash.Sum64(body), nil
}

// Decode reverses Encode. The parallel lists of the result are safe to index.
func Decode(blob []byte) (*Attempt, error) {
	if len(blob) == 0 || blob[0] == 0 {
		return nil, errors.New("damaged trace: it has no version")
	}
	if blob[0] > Version {
		return nil, fmt.Errorf("the trace has format %d, and this Schedlab reads up to %d: upgrade Schedlab", blob[0], Version)
	}
	a := &Attempt{Version: int(blob[0])}
	data, err := decompressor.DecodeAll(blob[1:], nil)
	if err == nil {
		data, err = decoder.UnmarshalFirst(data, &a.Clock)
	}
	if err == nil {
		err = decoder.Unmarshal(data, a)
	}
	if err == nil {
		err = a.checkLengths()
	}
	if err != nil {
		return nil, fmt.Errorf("damaged trace: %w", err)
	}
	return a, nil
}

func (a *Attempt) checkLengths() error {
	if len(a.Clock.Steps) != len(a.Steps) || len(a.Clock.Extenders) != len(a.Extenders) {
		return errors.New("its timings do not match its steps")
	}
	if a.Scoring == nil {
		return nil
	}
	for _, c := range a.Scoring.Columns {
		if len(c.Raw) != len(a.Scoring.Nodes) || len(c.Normalized) != len(a.Scoring.Nodes) {
			return fmt.Errorf("the scores of %s do not match its nodes", c.Plugin)
		}
	}
	return nil
}
