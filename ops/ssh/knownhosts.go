package ssh

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/gcops/gcops/ops/host"
)

// KnownHost is one machine's entries in a known_hosts file.
type KnownHost struct{ File, Alias string }

// Keys are those that the file has for the machine.
func (h KnownHost) Keys() (keys []ssh.PublicKey, err error) {
	lines, err := h.lines()
	for _, line := range lines {
		if key := h.keyIn(line); key != nil {
			keys = append(keys, key)
		}
	}
	return keys, err
}

// Learn records keys, each given as TYPE DATA, unless the machine has some already. What is no key is left out.
func (h KnownHost) Learn(ctx context.Context, keys ...string) error {
	var entries []string
	for _, text := range keys {
		if key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(text)); err == nil {
			entries = append(entries, h.Alias+" "+textOf(key))
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return h.edit(ctx, func(lines []string) []string {
		if slices.ContainsFunc(lines, h.isIn) {
			return lines
		}
		return append(lines, entries...)
	})
}

// Forget removes the machine's keys.
func (h KnownHost) Forget(ctx context.Context) error {
	return h.edit(ctx, func(lines []string) []string { return slices.DeleteFunc(lines, h.isIn) })
}

func (h KnownHost) isIn(line string) bool { return h.keyIn(line) != nil }

func (h KnownHost) keyIn(line string) ssh.PublicKey {
	if !strings.Contains(line, h.Alias) {
		return nil
	}
	marker, names, key, _, _, err := ssh.ParseKnownHosts([]byte(line))
	if err != nil || marker != "" || !slices.Contains(names, h.Alias) {
		return nil
	}
	return key
}

func (h KnownHost) lines() ([]string, error) {
	text, err := host.Env{}.ReadText(h.File, 64*host.MiB)
	if host.IsAbsent(err) {
		return nil, nil
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), err
}

func (h KnownHost) edit(ctx context.Context, change func(lines []string) []string) error {
	return locked(ctx, h.File, func() error {
		lines, err := h.lines()
		if err != nil {
			return err
		}
		return host.WritePrivate(h.File, []byte(strings.Join(append(change(lines), ""), "\n")))
	})
}
