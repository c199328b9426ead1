package ssh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/pkg/sftp"
	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/ops/host"
)

const mostFilesAtOnce = 16

// Transfer is a copy to or from a machine, by scp's rules. A remote source may be a pattern.
type Transfer struct {
	Sources     []string
	Destination string
	Upload      bool
	Recursive   bool
}

// ErrDirectory means that a source is a directory, in a transfer that is not recursive.
var ErrDirectory = errors.New("is a directory")

// Copy makes a transfer over SFTP. It goes on after a source that fails, and reports each.
func (c *Client) Copy(ctx context.Context, env host.Env, transfer Transfer) error {
	if err := c.Reach(ctx); err != nil {
		return err
	}
	files, err := sftp.NewClient(c.connection, sftp.UseConcurrentWrites(true))
	if err != nil {
		return fmt.Errorf("starting SFTP on the machine: %w", err)
	}
	defer files.Close()
	if transfer.Upload {
		return copyAll(localDisk{env}, remoteDisk{files}, transfer)
	}
	return copyAll(remoteDisk{files}, localDisk{env}, transfer)
}

func copyAll(from, to disk, transfer Transfer) error {
	var sources []string
	for _, pattern := range transfer.Sources {
		sources = append(sources, from.expand(pattern)...)
	}
	destination := cmp.Or(transfer.Destination, ".")
	info, err := to.stat(destination)
	inside := err == nil && info.IsDir()
	if !inside && len(sources) > 1 {
		return fmt.Errorf("there are several sources, and %s is no directory", destination)
	}
	var failures []error
	for _, source := range sources {
		target := destination
		if name := path.Base(filepath.ToSlash(source)); inside && name != ".." {
			target = path.Join(destination, name)
		}
		job := copying{from: from, to: to, recursive: transfer.Recursive}
		job.files.SetLimit(mostFilesAtOnce)
		failures = append(failures, job.copy(source, target), job.files.Wait())
	}
	return errors.Join(failures...)
}

// copying walks one source, and copies its files concurrently.
type copying struct {
	from, to  disk
	recursive bool
	files     errgroup.Group
}

// copy follows symbolic links, as scp does.
func (job *copying) copy(source, target string) error {
	info, err := job.from.stat(source)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", source, err)
	case info.IsDir() && job.recursive:
		return job.copyDirectory(source, target, info.Mode().Perm())
	case info.IsDir():
		return fmt.Errorf("%s %w", source, ErrDirectory)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", source)
	}
	job.files.Go(func() error {
		if err := job.copyFile(source, target, info.Mode().Perm()); err != nil {
			return fmt.Errorf("copying %s to %s: %w", source, target, err)
		}
		return nil
	})
	return nil
}

func (job *copying) copyDirectory(source, target string, mode fs.FileMode) error {
	names, err := job.from.list(source)
	if info, absent := job.to.stat(target); err == nil && (absent != nil || !info.IsDir()) {
		err = job.to.makeDirectory(target, mode|0o700)
	}
	if err != nil {
		return fmt.Errorf("copying %s to %s: %w", source, target, err)
	}
	var failures []error
	for _, name := range names {
		if !filepath.IsLocal(name) || name != filepath.Base(name) { // the other machine must not pick where a file goes
			return fmt.Errorf("%s holds %q, which cannot be a file's name here", source, name)
		}
		failures = append(failures, job.copy(source+"/"+name, target+"/"+name))
	}
	return errors.Join(failures...)
}

func (job *copying) copyFile(source, target string, mode fs.FileMode) error {
	if strings.HasSuffix(target, "/") {
		return errors.New("there is no such directory")
	}
	in, err := job.from.open(source)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := job.to.create(target, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return cmp.Or(err, out.Close())
}
