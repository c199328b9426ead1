package ssh

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/gcops/gcops/ops/progress"
)

const handshakeTimeout = 30 * time.Second

// Client is a Shell that needs no other program. It logs in once, and keeps the connection until Close.
type Client struct {
	Login
	Dial     func(context.Context) (net.Conn, error) // in place of TCP; an error that may pass should be ErrUnreachable
	Progress progress.Func

	connection *ssh.Client
}

// Reach implements Shell.
func (c *Client) Reach(ctx context.Context) error {
	if c.connection != nil {
		return nil
	}
	known, err := c.Known.Keys()
	if err != nil {
		return err
	}
	transport, err := c.dial(ctx)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = transport.Close() })
	_ = transport.SetDeadline(time.Now().Add(handshakeTimeout))
	connection, channels, requests, err := ssh.NewClientConn(transport, c.Known.Alias, &ssh.ClientConfig{
		User: c.User, Auth: []ssh.AuthMethod{ssh.PublicKeys(c.Key.signer)}, HostKeyAlgorithms: algorithmsFor(known),
		HostKeyCallback: func(_ string, _ net.Addr, shown ssh.PublicKey) error { return c.checkHost(ctx, known, shown) },
	})
	switch {
	case err == nil:
		c.connection = ssh.NewClient(connection, channels, requests)
		return transport.SetDeadline(time.Time{})
	case errors.Is(err, ErrHostKey), ctx.Err() != nil:
		return cmp.Or(context.Cause(ctx), errors.Unwrap(err), err)
	case strings.Contains(err.Error(), "unable to authenticate"): // the library has no type for it
		return fmt.Errorf("%w for the user %s", ErrKeyRefused, c.User)
	default:
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
}

func (c *Client) dial(ctx context.Context) (net.Conn, error) {
	if c.Dial != nil {
		return c.Dial(ctx)
	}
	dialer := net.Dialer{Timeout: handshakeTimeout}
	transport, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(c.Host, strconv.Itoa(cmp.Or(c.Port, 22))))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	return transport, nil
}

// algorithmsFor puts those of the known keys first, because a host has several and shows only one.
func algorithmsFor(known []ssh.PublicKey) (algorithms []string) {
	for _, key := range known {
		if key.Type() == ssh.KeyAlgoRSA {
			algorithms = append(algorithms, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
		} else {
			algorithms = append(algorithms, key.Type())
		}
	}
	return append(algorithms, ssh.KeyAlgoED25519, ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
}

func (c *Client) checkHost(ctx context.Context, known []ssh.PublicKey, shown ssh.PublicKey) error {
	switch {
	case slices.ContainsFunc(known, func(key ssh.PublicKey) bool { return bytes.Equal(key.Marshal(), shown.Marshal()) }):
	case c.Checking != Lenient:
		return fmt.Errorf("%w: the machine shows %s, which %s does not have for %s", ErrHostKey, ssh.FingerprintSHA256(shown), c.Known.File, c.Known.Alias)
	case len(known) > 0:
		c.Progress.Report(progress.Warning, c.Known.Alias, ErrHostKey.Error())
	default:
		if err := c.Known.Learn(ctx, textOf(shown)); err != nil {
			c.Progress.Report(progress.Warning, c.Known.Alias, "the host key could not be recorded: "+err.Error())
		}
	}
	return nil
}

// Run implements Shell. It never sends a command twice.
func (c *Client) Run(ctx context.Context, command string, streams Streams) (int, error) {
	if err := c.Reach(ctx); err != nil {
		return 0, err
	}
	session, err := c.connection.NewSession()
	if err != nil {
		return 0, err
	}
	defer session.Close()
	output := &hangingUp{Writer: cmp.Or(streams.Stdout, io.Discard), session: session}
	session.Stdin, session.Stdout, session.Stderr = streams.Stdin, output, streams.Stderr
	if command == "" {
		err = session.Shell()
	} else {
		err = session.Start(command)
	}
	if err != nil {
		return 0, fmt.Errorf("starting the remote command: %w", err)
	}
	err = session.Wait()
	exit, exited := errors.AsType[*ssh.ExitError](err)
	switch {
	case output.err != nil:
		return 0, output.err
	case err == nil, errors.Is(err, io.EOF): // the command succeeded without reading all of its input
		return 0, nil
	case exited && exit.Signal() == "":
		return exit.ExitStatus(), nil
	case exited:
		return 0, fmt.Errorf("the signal %s ended the remote command", exit.Signal())
	default:
		return 0, fmt.Errorf("the connection ended before the remote command did: %w", cmp.Or(context.Cause(ctx), err))
	}
}

// hangingUp ends a session whose output has no reader left. Its command would otherwise wait for ever.
type hangingUp struct {
	io.Writer
	session *ssh.Session
	err     error
}

func (h *hangingUp) Write(data []byte) (n int, err error) {
	if n, h.err = h.Writer.Write(data); h.err != nil {
		_ = h.session.Close()
	}
	return n, h.err
}

// Close ends the connection, if there is one.
func (c *Client) Close() error {
	if c.connection == nil {
		return nil
	}
	return c.connection.Close()
}
