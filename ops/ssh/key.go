// Package ssh logs in to a machine, runs commands there and copies files, with its own client or with OpenSSH's.
// Both use the same key and list of known hosts.
package ssh

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/crypto/ssh"

	"github.com/gcops/gcops/ops/host"
)

// Key is a pair of files: the private key, and the public one under the same name with .pub.
type Key struct {
	Path    string
	Public  string // TYPE DATA
	Comment string

	signer ssh.Signer
}

// Usable is false for a key that needs a passphrase, an agent or a device, which only OpenSSH can ask.
func (k Key) Usable() bool { return k.signer != nil }

// ErrBrokenKey means that a key's files exist, and hold no key to log in with.
var ErrBrokenKey = errors.New("there is no private key")

// ReadKey returns an error for which host.IsAbsent holds if neither file exists. The public file is optional.
func ReadKey(path string) (Key, error) {
	private, err := host.Env{}.ReadText(path, host.MiB)
	published, publicErr := host.Env{}.ReadText(path+".pub", host.MiB)
	if err != nil && (!host.IsAbsent(err) || publicErr != nil) {
		return Key{}, err
	}
	key := Key{Path: path}
	public, comment, _, _, _ := ssh.ParseAuthorizedKey([]byte(published))
	if public != nil {
		key.Public, key.Comment = textOf(public), comment
	}
	key.signer, err = ssh.ParsePrivateKey([]byte(private))
	locked, isLocked := errors.AsType[*ssh.PassphraseMissingError](err)
	switch {
	case err == nil:
		key.Public = textOf(key.signer.PublicKey())
	case isLocked && locked.PublicKey != nil:
		key.Public = textOf(locked.PublicKey)
	case !strings.Contains(private, "PRIVATE KEY"):
		return Key{}, fmt.Errorf("%w in %s", ErrBrokenKey, path)
	case public == nil:
		return Key{}, fmt.Errorf("%s.pub is missing, and cannot be derived from the private key: %w", path, err)
	}
	return key, nil
}

// EnsureKey reads a key, and first makes it if there is none. Concurrent callers all get the same one.
func EnsureKey(ctx context.Context, path, comment string, replaceBroken bool) (key Key, made bool, err error) {
	lacking := func() bool {
		key, err = ReadKey(path)
		return host.IsAbsent(err) || replaceBroken && errors.Is(err, ErrBrokenKey)
	}
	if !lacking() && !errors.Is(err, ErrBrokenKey) { // a key that is being made looks broken for a moment
		return key, false, err
	}
	if err := locked(ctx, path, func() error {
		if made = lacking(); made {
			return makeKey(path, comment)
		}
		return nil
	}); err != nil {
		return Key{}, false, fmt.Errorf("making an SSH key: %w", err)
	}
	key, err = ReadKey(path)
	return key, made, err
}

// makeKey uses ECDSA, which takes no time to make, unlike RSA, and which guests in FIPS mode accept, unlike Ed25519.
func makeKey(path, comment string) error {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	block, blockErr := ssh.MarshalPrivateKey(private, comment)
	public, publicErr := ssh.NewPublicKey(&private.PublicKey)
	if err := errors.Join(blockErr, publicErr); err != nil {
		return err
	}
	if err := host.WritePrivate(path+".pub", []byte(textOf(public)+" "+comment+"\n")); err != nil {
		return err
	}
	return host.WritePrivate(path, pem.EncodeToMemory(block))
}

func textOf(key ssh.PublicKey) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
}

// locked runs a change of a file while no other gcops changes one in its directory.
func locked(ctx context.Context, path string, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(path), ".gcops.lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	return change()
}
