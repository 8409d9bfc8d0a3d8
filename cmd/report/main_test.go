package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(root, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func find(t *testing.T, pattern, text string) [][]string {
	t.Helper()
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if len(matches) == 0 {
		t.Fatalf("nothing in the report matches %s", pattern)
	}
	return matches
}

func TestReportHoldsTheCurrentTables(t *testing.T) {
	if testing.Short() {
		t.Skip("the tables take millions of nodes, on one thread")
	}
	var tables strings.Builder
	if err := writeTables(&tables); err != nil {
		t.Fatal(err)
	}
	for table := range strings.SplitSeq(tables.String(), "\n\n") {
		if !strings.Contains(readFile(t, "docs/report.txt"), table) {
			t.Errorf("docs/report.txt should hold what `make report` prints:\n%s", table)
		}
	}
}

func TestEffectiveBranchingFactorOfUniformTrees(t *testing.T) {
	for _, tree := range []struct {
		nodes float64
		depth int
		want  float64
	}{{24, 24, 1}, {2 + 4 + 8, 3, 2}, {1.5 + 2.25, 2, 1.5}, {3, 1, 3}} {
		if got := effectiveBranchingFactor(tree.nodes, tree.depth); math.Abs(got-tree.want) > 1e-6 {
			t.Errorf("%v nodes to depth %d: b* is %v, want %v", tree.nodes, tree.depth, got, tree.want)
		}
	}
}

func TestReportNamesOnlyFilesAndTargetsThatExist(t *testing.T) {
	report := readFile(t, "docs/report.txt")
	for _, match := range find(t, `\b(?:cmd|internal|docs|api|deploy|test)/[\w/-]*(?:\.\w+)?`, report) {
		if _, err := os.Stat(filepath.Join(root, match[0])); err != nil {
			t.Error(err)
		}
	}
	makefile := readFile(t, "Makefile")
	for _, match := range find(t, `(?m)^ +make ([\w-]+)`, report) {
		if !strings.Contains(makefile, "\n"+match[1]+":") {
			t.Errorf("the Makefile has no target %s", match[1])
		}
	}
}

// The report names code as "path/file.go: Function, Type.Method, Type".
func TestReportNamesOnlyCodeThatExists(t *testing.T) {
	for _, match := range find(t, `([\w/]+\.go):\s+([\w.]*\w(?:,\s+[\w.]*\w)*)`, readFile(t, "docs/report.txt")) {
		declared := declarations(t, match[1])
		for name := range strings.SplitSeq(match[2], ",") {
			if name = strings.TrimSpace(name); !slices.Contains(declared, name) {
				t.Errorf("%s does not declare %s", match[1], name)
			}
		}
	}
}

func declarations(t *testing.T, path string) (names []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, readFile(t, path), 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.FuncDecl:
			names = append(names, receiver(node)+node.Name.Name)
		}
	}
	return names
}

// receiver is "Type." for a method, and "" for a function.
func receiver(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}
