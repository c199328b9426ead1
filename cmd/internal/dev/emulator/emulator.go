// Package emulator runs fsouza/fake-gcs-server, a Cloud Storage server that shares nothing with this project's fake.
package emulator

import (
	"errors"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

// Server is a running emulator.
type Server struct {
	Plain, Secure string // the addresses for HTTP and for HTTPS

	process *exec.Cmd
}

// Start runs the program that .ci/install-tools put in tools. It keeps its objects in dir, or with none in memory,
// where each write takes time in proportion to their number.
func Start(tools, dir string) (*Server, error) {
	plain, plainErr := freePort()
	secure, secureErr := freePort()
	if err := errors.Join(opstest.RequireOffline(), plainErr, secureErr); err != nil {
		return nil, err
	}
	s := &Server{Plain: "127.0.0.1:" + plain, Secure: "127.0.0.1:" + secure}
	backend := "-backend=memory"
	if dir != "" {
		backend = "-backend=filesystem"
	}
	s.process = exec.Command(filepath.Join(tools, "bin", "fake-gcs-server"),
		backend, "-filesystem-root="+dir, "-log-level=error", "-host=127.0.0.1", "-scheme=both", "-port="+secure, "-port-http="+plain)
	if err := s.process.Start(); err != nil {
		return nil, fmt.Errorf("%w; run make tools", err)
	}
	for _, address := range []string{s.Plain, s.Secure} {
		if err := await(address); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close stops the server.
func (s *Server) Close() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// Env points gcops and gcloud at an emulator's plain address. It takes any token.
func Env(address, home string) []string {
	return []string{
		"HOME=" + home, "CLOUDSDK_CONFIG=" + filepath.Join(home, "gcloud"), "PATH=/usr/bin:/bin", "LANG=C.UTF-8",
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_STORAGE=http://" + address + "/storage/v1/", "CLOUDSDK_AUTH_ACCESS_TOKEN=any", "CLOUDSDK_CORE_PROJECT=demo",
		"GCE_METADATA_HOST=" + address, "GCE_METADATA_IP=" + address, "GCE_METADATA_ROOT=" + address, "CLOUDSDK_CORE_CHECK_GCE_METADATA=false",
		"CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK=true", "CLOUDSDK_CORE_DISABLE_USAGE_REPORTING=true",
	}
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

func await(address string) error {
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		connection, err := net.Dial("tcp", address)
		if err == nil {
			return connection.Close()
		}
		if time.Since(start) > 30*time.Second {
			return fmt.Errorf("the emulator did not start: %w", err)
		}
	}
}
