package connect

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iap"
)

var (
	listenFlag    = cli.Value("local-host-port", "HOST:PORT", "Where to listen (default localhost, on a free port)", parseListener)
	stdinFlag     = cli.Bool("listen-on-stdin", "Carry stdin and stdout, as a ProxyCommand of ssh")
	uncheckedFlag = cli.Bool("iap-tunnel-disable-connection-check", "Listen without first trying the tunnel")
)

// Tunnel is `gcops compute start-iap-tunnel`.
var Tunnel = &cli.Command{
	Name:     "start-iap-tunnel",
	Summary:  "Forward a local port to an instance, through Identity-Aware Proxy",
	Details:  "Runs until it is interrupted, or until --deadline.",
	Examples: []string{"gcops compute start-iap-tunnel web-2 5432 --zone=us-central1-a --local-host-port=localhost:5432 --dry-run"},
	Flags:    cli.Flags{shape.Instance.Flags(), cli.AtMostOne(listenFlag, stdinFlag), uncheckedFlag, relayFlag},
	Action: cli.Action{
		Args: cli.Args{Usage: "INSTANCE PORT", Min: 2, Max: 2},
		Check: func(c *cli.Call) error {
			if _, err := parsePort(c.Args[1]); err != nil {
				return cli.Usagef("%w", err)
			}
			return nil
		},
		Run: runTunnel,
	},
}

// parseListener never takes a missing host for every interface.
func parseListener(text string) (string, error) {
	if !strings.Contains(text, ":") {
		text += ":"
	}
	name, port, err := net.SplitHostPort(text)
	return net.JoinHostPort(cmp.Or(name, "localhost"), cmp.Or(port, "0")), err
}

func runTunnel(c *cli.Call) error {
	instance, err := shape.Instance.Resolve(c, c.Args[0])
	if err != nil {
		return err
	}
	port, _ := parsePort(c.Args[1])
	if c.DryRun() {
		c.Status("Would open a tunnel to port %d of %s.", port, instance)
		return nil
	}
	relay := iap.Relay{API: c.API, URL: relayFlag.Get(c), Instance: instance, Port: port}
	if stdinFlag.Get(c) || !uncheckedFlag.Get(c) {
		tunnel, err := relay.Open(c)
		if err != nil {
			return err
		}
		if stdinFlag.Get(c) {
			return tunnel.Carry(cmp.Or[io.Reader](c.Stdin, strings.NewReader("")), c.Stdout)
		}
		_ = tunnel.Close()
	}
	return listen(c, relay)
}

func listen(c *cli.Call, relay iap.Relay) error {
	listener, err := net.Listen("tcp", cmp.Or(listenFlag.Get(c), "localhost:0"))
	if err != nil {
		return err
	}
	defer listener.Close()
	context.AfterFunc(c, func() { _ = listener.Close() })
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	if _, err := fmt.Fprintf(c.Output(), "Listening on port [%s].\n", port); err != nil {
		return err
	}
	for {
		local, err := listener.Accept()
		if err != nil {
			return cmp.Or(context.Cause(c), err)
		}
		go func() {
			defer local.Close()
			tunnel, err := relay.Open(c)
			if err == nil {
				err = tunnel.Carry(local, local)
			}
			if err != nil && c.Err() == nil {
				c.Warn(err.Error())
			}
		}()
	}
}
