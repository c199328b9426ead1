// Mover is a bare client for transfers. It sends one request for each file, 64 at a time, with no checksum,
// no condition, no draft and no retry.
//
//	mover up|down|compare http://HOST BUCKET DIR
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

const atOnce = 64

type mover struct {
	http.Client
	errgroup.Group
	host, bucket, dir string
}

func main() {
	m := &mover{Client: http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: atOnce, DisableCompression: true}}, host: os.Args[2], bucket: os.Args[3], dir: os.Args[4]}
	m.SetLimit(atOnce)
	var err error
	switch os.Args[1] {
	case "up":
		err = m.eachFile(func(name string) { m.Go(func() error { return m.upload(name) }) })
	case "down":
		err = m.eachObject(func(name string) { m.Go(func() error { return m.download(name) }) })
	default:
		m.Go(func() error { return m.eachObject(func(string) {}) })
		err = m.eachFile(func(name string) { _, _ = os.Stat(filepath.Join(m.dir, name)) })
	}
	for _, err := range []error{err, m.Wait()} {
		if err != nil {
			log.Fatal(err)
		}
	}
}

func (m *mover) eachFile(visit func(name string)) error {
	return fs.WalkDir(os.DirFS(m.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			visit(name)
		}
		return err
	})
}

func (m *mover) eachObject(visit func(name string)) error {
	for token := ""; ; {
		var page struct {
			Items         []struct{ Name string }
			NextPageToken string
		}
		err := m.send(http.MethodGet, "/storage/v1/b/"+m.bucket+"/o?pageToken="+url.QueryEscape(token), nil, 0, func(body io.Reader) error {
			return json.NewDecoder(body).Decode(&page)
		})
		for _, item := range page.Items {
			visit(item.Name)
		}
		if token = page.NextPageToken; err != nil || token == "" {
			return err
		}
	}
}

func (m *mover) upload(name string) error {
	file, err := os.Open(filepath.Join(m.dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return m.send(http.MethodPost, "/upload/storage/v1/b/"+m.bucket+"/o?uploadType=media&name="+url.QueryEscape(name), file, info.Size(), func(body io.Reader) error {
		_, err := io.Copy(io.Discard, body)
		return err
	})
}

func (m *mover) download(name string) error {
	return m.send(http.MethodGet, "/download/storage/v1/b/"+m.bucket+"/o/"+url.PathEscape(name)+"?alt=media", nil, 0, func(body io.Reader) error {
		path := filepath.Join(m.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(file, body)
		return err
	})
}

func (m *mover) send(method, path string, body io.Reader, length int64, read func(io.Reader) error) error {
	request, err := http.NewRequest(method, m.host+path, body)
	if err != nil {
		return err
	}
	request.ContentLength = length
	response, err := m.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, response.Status)
	}
	return read(response.Body)
}
