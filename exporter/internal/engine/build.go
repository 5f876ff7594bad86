package engine

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/kubedossier/kubedossier/reports/html"
)

// Build compiles the engine from the module in source, which may be read-only. The same source and
// toolchain give the same bytes.
func Build(ctx context.Context, source string) (*html.Engine, error) {
	scratch, err := os.MkdirTemp("", "kubedossier-engine")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	if source, err = filepath.Abs(source); err != nil {
		return nil, err
	}
	workspace, err := writeWorkspace(ctx, source, scratch)
	if err != nil {
		return nil, err
	}

	module := filepath.Join(scratch, "engine.wasm")
	// Without inlining the module is a twelfth smaller, which keeps a small cluster's report under 5.5 MB.
	// The packages that decode and index a large snapshot keep it, for speed.
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-mod=readonly", "-o", module, "-gcflags=all=-l"}
	for _, hot := range []string{"runtime", "internal/...", "reflect", "compress/flate", "math/bits", "slices", "strings", "./shared/snapshot", "./shared/rbac", "./internal/graph"} {
		build = append(build, "-gcflags="+hot+"=")
	}
	if _, err := goCommand(ctx, source, workspace, append(build, "./wasm")...); err != nil {
		return nil, err
	}
	root, err := goCommand(ctx, source, noWorkspace, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	wasm, wasmErr := os.ReadFile(module)
	loader, loaderErr := os.ReadFile(filepath.Join(root, "lib", "wasm", loaderFile))
	if err := errors.Join(wasmErr, loaderErr); err != nil {
		return nil, err
	}
	if wasm, err = mergeSegments(wasm); err != nil {
		return nil, err
	}

	var compressed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(wasm)
	if err := errors.Join(err, writer.Close()); err != nil {
		return nil, err
	}
	return &html.Engine{WASM: compressed.Bytes(), Loader: loader}, nil
}

// noWorkspace is the value of GOWORK that keeps the user's own workspace out of a build.
const noWorkspace = "off"

// goCommand runs the go command for js/wasm in a directory, and returns what it printed.
func goCommand(ctx context.Context, directory, workspace string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr = directory, &stderr
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK="+workspace)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], errors.Join(err, errors.New(strings.TrimSpace(stderr.String()))))
	}
	return strings.TrimSpace(string(output)), nil
}
