// Typegen writes the TypeScript form of the Go types that the API sends. Run it from the repository's root.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"reflect"
	"slices"
	"strings"
)

var sources = []string{"backend/manifest/problem.go", "backend/explain/types.go", "backend/view/types.go"}

var basic = map[string]string{"string": "string", "bool": "boolean", "int": "number", "int32": "number", "int64": "number", "float64": "number"}

func main() {
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		text := fmt.Sprintf("// Generated from %s by `make generate`. Do not edit.\n", source) + translate(file)
		if err := os.WriteFile("frontend/src/api/"+file.Name.Name+".gen.ts", []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// writer translates one file. A struct becomes an interface, and a string type the union of its constants.
type writer struct {
	strings.Builder
	imports   []string
	constants map[string][]string
}

func translate(file *ast.File) string {
	w := &writer{constants: map[string][]string{}}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil && len(spec.Values) == 1 {
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
				w.constants[w.typeOf(spec.Type)] = append(w.constants[w.typeOf(spec.Type)], literal.Value)
			}
		}
	}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			w.WriteString("\n" + comment("", group.Doc))
			w.declare(group.Specs[0].(*ast.TypeSpec))
		}
	}
	slices.Sort(w.imports)
	var head string
	for _, name := range slices.Compact(w.imports) {
		head += fmt.Sprintf("import type * as %s from \"./%[1]s.gen\";\n", name)
	}
	return head + w.String()
}

func comment(indent string, doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	return indent + "/** " + strings.Join(strings.Fields(doc.Text()), " ") + " */\n"
}

func (w *writer) declare(spec *ast.TypeSpec) {
	name := spec.Name.Name
	record, isStruct := spec.Type.(*ast.StructType)
	switch {
	case w.constants[name] != nil:
		fmt.Fprintf(w, "export type %s = %s;\n", name, strings.Join(w.constants[name], " | "))
		return
	case !isStruct:
		fmt.Fprintf(w, "export type %s = %s;\n", name, w.typeOf(spec.Type))
		return
	}
	var fields string
	for _, field := range record.Fields.List {
		if field.Names == nil {
			name += " extends " + w.typeOf(field.Type)
			continue
		}
		key, options, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		if options == "omitempty" {
			key += "?"
		}
		fields += fmt.Sprintf("%s  %s: %s;\n", comment("  ", field.Doc), key, w.typeOf(field.Type))
	}
	fmt.Fprintf(w, "export interface %s {\n%s}\n", name, fields)
}

func (w *writer) typeOf(expr ast.Expr) string {
	switch t := expr.(type) {
	case *ast.Ident:
		if name, ok := basic[t.Name]; ok {
			return name
		}
		return t.Name
	case *ast.SelectorExpr:
		w.imports = append(w.imports, w.typeOf(t.X))
		return w.typeOf(t.X) + "." + t.Sel.Name
	case *ast.StarExpr:
		return w.typeOf(t.X)
	case *ast.ArrayType:
		return w.typeOf(t.Elt) + "[]"
	case *ast.MapType:
		return "Record<string, " + w.typeOf(t.Value) + ">"
	default:
		log.Fatalf("there is no TypeScript form of a %T", expr)
		return ""
	}
}
