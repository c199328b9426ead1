// Package relay carries a command from a program that a script started to the gcops that runs the script.
// The command then runs there, with the script's sign-in, connections and view of the store, none of which leaves
// that process. The channel is a socket in a private directory, and opens only to the script's secret.
package relay

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
)

// Command is one run of gcops, with all that it would have inherited as a process.
type Command struct {
	Args  []string
	Env   host.Env
	Umask system.Umask
}

// request is a Command on the wire, where text is bytes because it need not be UTF-8.
// It follows the secret and the open files. The caller may then send a signal's number.
// The answers are an acceptance and an exit status.
type request struct {
	Args, Vars  [][]byte
	Dir         []byte
	Umask       system.Umask
	Descriptors []int
}

func converted[To, From string | []byte](items []From) (all []To) {
	for _, item := range items {
		all = append(all, To(item))
	}
	return all
}

// Server runs the commands that reach its socket.
type Server struct {
	Secret   string
	listener *net.UnixListener
	calls    sync.WaitGroup
}

// Listen serves a socket. The handler's context ends with the caller, or at a signal to it.
func Listen(socket string, run func(context.Context, Command) (status int)) (*Server, error) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket})
	if err != nil {
		return nil, err
	}
	server := &Server{Secret: rand.Text(), listener: listener}
	server.calls.Go(func() {
		for {
			conn, err := listener.AcceptUnix()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil: // too many files are open, until a command ends
				time.Sleep(10 * time.Millisecond)
			default:
				server.calls.Go(func() { server.serve(conn, run) })
			}
		}
	})
	return server, nil
}

// Close takes no more commands, and waits for those under way.
func (s *Server) Close() {
	_ = s.listener.Close()
	s.calls.Wait()
}

// patience is how long a caller may take to say what it wants.
const patience = time.Minute

func (s *Server) serve(conn *net.UnixConn, run func(context.Context, Command) int) {
	defer conn.Close()
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	secret := make([]byte, len(s.Secret))
	if _, err := io.ReadFull(conn, secret); err != nil || subtle.ConstantTimeCompare(secret, []byte(s.Secret)) == 0 {
		return
	}
	files, err := receiveFiles(conn)
	defer closeAll(files)
	var asked request
	in, out := json.NewDecoder(conn), json.NewEncoder(conn)
	if err != nil || in.Decode(&asked) != nil || len(asked.Args) == 0 || len(files) != len(asked.Descriptors) || out.Encode(true) != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	env := host.Env{Vars: converted[string](asked.Vars), Dir: string(asked.Dir), Files: map[int]*os.File{}}
	for i, number := range asked.Descriptors {
		env.Files[number] = files[i]
	}
	ctx, stop := context.WithCancelCause(context.Background())
	go func() {
		signal := syscall.SIGKILL
		_ = in.Decode(&signal)
		stop(system.Stopped{Signal: signal})
	}()
	status := run(ctx, Command{converted[string](asked.Args), env, asked.Umask})
	closeAll(files)
	_ = out.Encode(status)
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

// ErrNotTaken means that the command has not started.
var ErrNotTaken = errors.New("the script did not take this command")

// Call has the server run this process's command, and returns its exit status.
func Call(ctx context.Context, socket, secret string, args, vars []string) (status int, err error) {
	dir, err := syscall.Getwd() // without the links that $PWD may hold
	if err != nil {
		return 0, fmt.Errorf("cannot tell the working directory: %w", err)
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: socket})
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrNotTaken, err)
	}
	defer conn.Close()
	asked := request{converted[[]byte](args), converted[[]byte](vars), []byte(dir), system.OwnUmask(), inherited(strings.Join(args, " ") + " " + strings.Join(vars, " "))}
	in, out := json.NewDecoder(conn), json.NewEncoder(conn)
	_, err = io.WriteString(conn, secret)
	if err != nil || sendFiles(conn, asked.Descriptors) != nil || out.Encode(asked) != nil || in.Decode(new(bool)) != nil {
		return 0, ErrNotTaken
	}
	defer context.AfterFunc(ctx, func() { _ = out.Encode(system.SignalOf(ctx)) })()
	if in.Decode(&status) != nil {
		return 0, errors.New("the script was killed while this command ran, so its outcome is not known")
	}
	return status, nil
}
