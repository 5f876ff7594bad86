// Command kubedossier snapshots a Kubernetes cluster's API and explains where what is declared,
// served, permitted and in effect disagree.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/kubedossier/kubedossier/exporter/internal/cli"
)

func main() {
	tuneGarbageCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // The first signal asks for a tidy end; a second one ends the process.
	os.Exit(cli.Run(ctx, os.Args, os.Stdin, os.Stdout, os.Stderr))
}
