// Typegen writes the TypeScript form of the JSON types declared in some Go files.
//
//	typegen OUTPUT.ts INPUT.go...
//
// It parses the files and compiles nothing, so it runs in a moment even when they import Kubernetes.
package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "typegen:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: typegen OUTPUT.ts INPUT.go [INPUT.go ...]")
	}
	var files []*ast.File
	for _, path := range args[1:] {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	text, err := translate(files)
	if err != nil {
		return err
	}
	return os.WriteFile(args[0], []byte(text), 0o644)
}
