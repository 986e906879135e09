package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

const header = "// Code generated from the Go types by `npm run generate`. DO NOT EDIT.\n"

// renamed gives a TypeScript name to each Go type whose own name clashes with that of another package's type,
// or with one of the browser's globals.
var renamed = map[string]string{
	"whatif.Risk":    "SweepRisk",
	"whatif.Blocker": "ConsolidationBlocker",
	"explain.Status": "PodStatus",
	"timeline.Event": "TimelineEvent",
	"model.Plugin":   "ProfilePlugin",
	"view.Node":      "ClusterNode",
	"model.Text":     "FileText",
}

// translator writes the types of several Go packages into one TypeScript module.
// So their names must differ, or be listed in renamed.
type translator struct {
	out strings.Builder
	// exported says, for the TypeScript name of each Go type, whether that type is exported.
	exported map[string]bool
	// constants holds the literal values of each type's constants, by its TypeScript name.
	constants map[string][]string
	// pkg is the name of the package whose file is being visited.
	pkg string
	// err is the last thing that could not be translated.
	err error
}

// translate returns the TypeScript declarations of the files' exported types. A struct becomes an interface,
// and a type with constants becomes their union. Whatever cannot be expressed exactly is an error.
func translate(files []*ast.File) (string, error) {
	t := &translator{exported: map[string]bool{}, constants: map[string][]string{}}
	t.out.WriteString(header)
	t.forEachSpec(files, t.collect)
	t.forEachSpec(files, t.declare)
	return t.out.String(), t.err
}

func (t *translator) forEachSpec(files []*ast.File, visit func(*ast.GenDecl, ast.Spec)) {
	for _, file := range files {
		t.pkg = file.Name.Name
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok {
				continue
			}
			for _, spec := range group.Specs {
				visit(group, spec)
			}
		}
	}
}

// collect records a type or a constant, so that a declaration can refer to those that come after it.
func (t *translator) collect(_ *ast.GenDecl, spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		name := typeScriptName(t.pkg, spec.Name.Name)
		if t.exported[name] {
			t.err = fmt.Errorf("two packages declare %s: add one to the renamed table", name)
		}
		t.exported[name] = spec.Name.IsExported()
	case *ast.ValueSpec:
		goType, ok := spec.Type.(*ast.Ident)
		if !ok {
			return
		}
		name := typeScriptName(t.pkg, goType.Name)
		for _, value := range spec.Values {
			if literal, ok := value.(*ast.BasicLit); ok {
				t.constants[name] = append(t.constants[name], literal.Value)
			}
		}
	}
}

// declare writes the declaration of an exported type, and ignores any other spec.
func (t *translator) declare(group *ast.GenDecl, spec ast.Spec) {
	typeSpec, ok := spec.(*ast.TypeSpec)
	if !ok || !typeSpec.Name.IsExported() {
		return
	}
	name := typeScriptName(t.pkg, typeSpec.Name.Name)
	t.out.WriteString("\n" + docComment("", group.Doc))
	if structType, ok := typeSpec.Type.(*ast.StructType); ok {
		t.declareInterface(name, structType)
		return
	}
	definition := strings.Join(t.constants[name], " | ")
	if definition == "" {
		definition = t.typeOf(typeSpec.Type)
	}
	fmt.Fprintf(&t.out, "export type %s = %s;\n", name, definition)
}

// declareInterface writes the interface for what encoding/json makes of a struct.
func (t *translator) declareInterface(name string, structType *ast.StructType) {
	var embedded []string
	var properties strings.Builder
	for _, field := range structType.Fields.List {
		key, options := jsonTag(field)
		switch {
		case key == "" && len(field.Names) == 0:
			embedded = append(embedded, t.typeOf(field.Type))
		case key == "" && field.Names[0].IsExported():
			t.err = fmt.Errorf("%s.%s has no JSON name", name, field.Names[0])
		case key != "" && key != "-":
			properties.WriteString(t.property(field, key, options))
		}
	}
	if len(embedded) > 0 {
		name += " extends " + strings.Join(embedded, ", ")
	}
	fmt.Fprintf(&t.out, "export interface %s {\n%s}\n", name, properties.String())
}

// jsonTag returns the name and the options in a field's json tag. The name is empty if the tag gives none.
func jsonTag(field *ast.Field) (name string, options []string) {
	if field.Tag == nil {
		return "", nil
	}
	tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
	parts := strings.Split(tag.Get("json"), ",")
	return parts[0], parts[1:]
}

// property returns the lines that declare one property of an interface.
func (t *translator) property(field *ast.Field, key string, options []string) string {
	propertyType := t.typeOf(field.Type)
	_, isPointer := field.Type.(*ast.StarExpr)
	switch {
	case slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"):
		key += "?"
	case isPointer:
		propertyType += " | null"
	}
	return fmt.Sprintf("%s  %s: %s;\n", docComment("  ", field.Doc), key, propertyType)
}

// typeOf returns the TypeScript type for a Go type expression.
func (t *translator) typeOf(expr ast.Expr) string {
	name := ""
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return t.typeOf(expr.X)
	case *ast.ArrayType:
		return t.typeOf(expr.Elt) + "[]"
	case *ast.MapType:
		return "Record<string, " + t.typeOf(expr.Value) + ">"
	case *ast.SelectorExpr:
		name = typeScriptName(types.ExprString(expr.X), expr.Sel.Name)
	case *ast.Ident:
		switch expr.Name {
		case "string":
			return "string"
		case "bool":
			return "boolean"
		case "int", "int32", "int64", "uint64", "float64":
			return "number"
		}
		name = typeScriptName(t.pkg, expr.Name)
	}
	if !t.exported[name] {
		t.err = fmt.Errorf("no TypeScript form for %s", types.ExprString(expr))
	}
	return name
}

func typeScriptName(pkg, goName string) string {
	if name, ok := renamed[pkg+"."+goName]; ok {
		return name
	}
	return goName
}

// docComment returns a Go doc comment as a JSDoc comment, or "" if there is none.
func docComment(indent string, doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	text := strings.ReplaceAll(strings.TrimSpace(doc.Text()), "\n", "\n"+indent+" * ")
	return indent + "/** " + text + " */\n"
}
