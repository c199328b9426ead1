package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// direction is what a transfer does between the directory data and the bucket gs://bench.
type direction string

const (
	up      direction = "up"
	down    direction = "down"
	compare direction = "compare" // an rsync with nothing to do
)

// transfer is one row of the table of transfers.
type transfer struct {
	name      string
	direction direction
	files     int
	size      int64
	latency   time.Duration
	onRequest bool // takes minutes or gigabytes, so it runs only when -only names it, and is stored on disk
}

func transfers() (rows []transfer) {
	for _, t := range []transfer{
		{name: "1,000 files of 1 KB", files: 1000, size: 1e3},
		{name: "one file of 200 MB", files: 1, size: 200e6},
		{name: "200 files of 1 KB, 50 ms away", files: 200, size: 1e3, latency: 50 * time.Millisecond},
		{name: "20,000 files of 1 KB", files: 20000, size: 1e3, onRequest: true},
		{name: "one file of 2 GB", files: 1, size: 2e9, onRequest: true},
	} {
		for _, direction := range []direction{up, down} {
			row := t
			row.name, row.direction = fmt.Sprintf("Transfer: %s, %s", t.name, direction), direction
			rows = append(rows, row)
		}
	}
	return append(rows, transfer{name: "Transfer: rsync of 1,000 files with nothing to do", direction: compare, files: 1000, size: 1e3})
}

// peers are the programs that are timed, in the order of the table's columns.
var peers = []string{"gcloud", "gsutil", "rclone", "gcops", "mover"}

// line is the peer's command for the transfer. rclone gets as many transfers at once as gcops has.
func (t transfer) line(peer, plain, secure string) []string {
	words := map[direction]string{up: "cp -r data/* gs://bench", down: "cp -r gs://bench/* data", compare: "rsync -r data gs://bench"}[t.direction]
	switch peer {
	case "gsutil":
		host, port, _ := net.SplitHostPort(secure)
		words = fmt.Sprintf("-m -q -o Credentials:gs_json_host=%s -o Credentials:gs_json_port=%s -o Boto:https_validate_certificates=False %s", host, port, words)
	case "rclone":
		words = map[direction]string{up: "copy data :gcs:bench", down: "copy :gcs:bench data", compare: "sync data :gcs:bench"}[t.direction]
		words += " -q --transfers=64 --checkers=64 --fast-list --gcs-anonymous --gcs-no-check-bucket --gcs-bucket-policy-only --gcs-endpoint=http://" + plain + "/storage/v1/"
	case "mover":
		words = fmt.Sprintf("%s http://%s bench data", t.direction, plain)
	default:
		words = "storage " + words
	}
	path := filepath.Join(*toolsDir, "bin", peer)
	if peer == "gcops" || peer == "mover" {
		path = filepath.Join(*binDir, peer)
	}
	return append([]string{path}, strings.Fields(words)...)
}

// timeTransfers prints the table of transfers, which run against fake-gcs-server.
func timeTransfers(wanted *regexp.Regexp) error {
	rows := slices.DeleteFunc(transfers(), func(t transfer) bool {
		return !wanted.MatchString(t.name) || t.onRequest && wanted.MatchString("Transfer: ")
	})
	if len(rows) == 0 || *toolsDir == "" {
		return nil
	}
	fmt.Println("\n| Work | gcloud | gsutil | rclone | gcops | Bare client | Times faster than the best peer | Times the bare client | gcops's memory, MB |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, t := range rows {
		samples := map[string]sample{}
		row := "| " + t.name
		for _, peer := range peers {
			var err error
			if samples[peer], err = t.median(peer); err != nil {
				return fmt.Errorf("%s: %s: %w", t.name, peer, err)
			}
			row += " | " + milliseconds(samples[peer].time)
		}
		ours, best := samples["gcops"], min(samples["gcloud"].time, samples["gsutil"].time, samples["rclone"].time)
		fmt.Printf("%s | %.1f | %.2f | %d |\n", row, float64(best)/float64(ours.time), float64(ours.time)/float64(samples["mover"].time), ours.peakKB>>10)
	}
	return nil
}

// fill writes the transfer's files, a hundred to a directory. They cannot be compressed.
func (t transfer) fill(dir string) error {
	random := rand.NewChaCha8([32]byte{})
	for i := range t.files {
		path := filepath.Join(dir, fmt.Sprintf("d%03d", i/100), fmt.Sprintf("f%05d.bin", i))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		_, err = io.CopyN(file, random, t.size)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}
