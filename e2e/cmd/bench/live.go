//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"regexp"

	"github.com/kubedossier/kubedossier/e2e/internal/lab"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/words"
)

// compareLive runs both tools on one cluster.
func (b *bench) compareLive(ctx context.Context) error {
	kubent, err := lab.Kubent()
	if err != nil {
		return err
	}
	if b.kubeconfig == "" {
		cluster, err := b.startCluster(ctx)
		if err != nil {
			return err
		}
		defer cluster.Stop()
		b.kubeconfig, b.serverPID = cluster.Kubeconfig(lab.Admin), cluster.Server.PID()
	}
	if err := requireLoopback(b.kubeconfig); err != nil {
		return err
	}

	var found *result.Result
	ours := &series{name: "kubedossier analyze", command: []string{b.program, "analyze", "-o", "json", "--fail-on", "never"}}
	ours.check = func(stdout, _ []byte) (err error) {
		found, err = completeResult(stdout)
		return err
	}
	// Given no kubeconfig, kubent would look for a cluster around it.
	theirs := &series{name: "kubent " + lab.KubentVersion, command: []string{kubent, "--kubeconfig", b.kubeconfig}, check: checkKubent}
	// A tool's runs stay together, so that it pays for the garbage that it leaves in the server. Taken
	// in turn, every collection can fall to the same tool.
	for _, tool := range []*series{ours, theirs} {
		if err := b.alternate(ctx, b.serverPID, tool); err != nil {
			return err
		}
	}
	idle, err := settle(ctx, b.serverPID)
	if err != nil {
		return err
	}
	size, err := b.snapshotSize(ctx)
	if err != nil {
		return err
	}

	fmt.Printf("\nKubernetes %s with %s:\n\n", found.Cluster.Version, words.Count(found.Cluster.Objects, "object"))
	printComparison(ours, theirs)
	fmt.Printf("\nThe snapshot is %.2f MB gzipped. The idle API server uses %.2f s of CPU a second, which is not subtracted.\n", megabytes(size), idle)
	return nil
}

func (b *bench) snapshotSize(ctx context.Context) (int64, error) {
	path := filepath.Join(b.scratch, "live.json.gz")
	log.Print("exporting")
	if _, err := b.measure(ctx, &series{name: "kubedossier export", command: []string{b.program, "export", "--out", path}}, 0); err != nil {
		return 0, err
	}
	return fileSize(path)
}

// completeResult refuses a run that was quick because it read only a part.
func completeResult(stdout []byte) (*result.Result, error) {
	var found result.Result
	if err := json.Unmarshal(stdout, &found); err != nil {
		return nil, err
	}
	if found.Incomplete() || found.Cluster == nil {
		return nil, fmt.Errorf("the result is incomplete: %v", found.Gaps)
	}
	return &found, nil
}

var kubentRetrieved = regexp.MustCompile(`Retrieved \d+ resources from collector`)

// checkKubent looks for both of its collectors, because it exits with 0 when one cannot start.
func checkKubent(_, stderr []byte) error {
	if len(kubentRetrieved.FindAll(stderr, -1)) != 2 {
		return errors.New("it did not read both the cluster and the Helm releases")
	}
	return nil
}
