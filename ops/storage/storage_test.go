package storage_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"
)

const chunk = 8 << 20

type token string

func (t token) Grant(context.Context, string) (rest.Grant, error) {
	return rest.Grant{Token: string(t)}, nil
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func open(t *testing.T) (*opstest.Server, *storage.Client) {
	t.Helper()
	t.Parallel()
	fake := opstest.New(t)
	fake.PutStorage("gs://box", nil)
	api := &rest.Client{Transport: rest.Network{}.Transport(), Authorizer: token(fake.Token(opstest.Tester)), Policy: rest.Policy{FirstPause: time.Millisecond}}
	return fake, &storage.Client{Client: &service.Client{Service: storage.Service, API: api, Root: fake.URL + "/", Endpoint: fake.URL + "/storage/v1/"}}
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

func at(name string) storage.URL { return storage.URL{Bucket: "box", Name: name} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestStreamsOfEveryLengthArriveWhole(t *testing.T) {
	fake, client := open(t)
	for _, size := range []int{0, 1, chunk, chunk + 1, 2 * chunk} {
		content, name := noise(size), fmt.Sprint("a b/é?#%+:", size)
		must(client.Upload(t.Context(), storage.Write{To: at(name)}, bytes.NewReader(content)))
		if got, made := fake.Contents("box")[name]; !made || got != string(content) {
			t.Errorf("a stream of %d bytes left %d", size, len(got))
		}
	}
}

func TestAStreamThatFailsMakesNoObject(t *testing.T) {
	fake, client := open(t)
	broken := fmt.Errorf("the packer failed: %w", io.EOF)
	for _, size := range []int{10, chunk + 10} {
		_, err := client.Upload(t.Context(), storage.Write{To: at("x")}, io.MultiReader(bytes.NewReader(noise(size)), iotest.ErrReader(broken)))
		if !errors.Is(err, broken) || len(fake.Contents("box")) > 0 {
			t.Errorf("after %d bytes: %v, with %d objects", size, err, len(fake.Contents("box")))
		}
	}
}

func TestUploadsSurviveEachMishapAndWriteOnce(t *testing.T) {
	for _, mishap := range []opstest.Mishap{opstest.Reset, opstest.Drop, opstest.Cut} {
		t.Run(string(mishap), func(t *testing.T) {
			fake, client := open(t)
			large := noise(chunk + 1<<20)
			for name, upload := range map[string]func(storage.Write) (storage.Object, error){
				"small": func(w storage.Write) (storage.Object, error) {
					return client.Upload(t.Context(), w, strings.NewReader("x"))
				},
				"stream": func(w storage.Write) (storage.Object, error) {
					return client.Upload(t.Context(), w, bytes.NewReader(large))
				},
				"file": func(w storage.Write) (storage.Object, error) {
					return client.UploadFile(t.Context(), w, bytes.NewReader(large), int64(len(large)))
				},
			} {
				fake.Inject(opstest.Fault{Method: "insert", URL: "name=" + name, Mishap: mishap, Times: 1})
				fake.Inject(opstest.Fault{Method: "continue", URL: "name=" + name, Mishap: mishap, Times: 1})
				written := must(upload(storage.Write{To: at(name)}))
				if got := fake.Contents("box")[name]; got != string(large) && got != "x" || written.Generation%10 != 1 {
					t.Errorf("%s: %d bytes in generation %d", name, len(got), written.Generation)
				}
			}
		})
	}
}

func TestARetriedUploadKeepsANewerObject(t *testing.T) {
	fake, client := open(t)
	fake.PutStorage("gs://box/x", opstest.Object{"content": "old"})
	fake.Inject(opstest.Fault{Method: "insert", Mishap: opstest.Drop, Times: 1})
	transport := client.API.Transport
	client.API.Transport = roundTripper(func(r *http.Request) (*http.Response, error) {
		response, err := transport.RoundTrip(r)
		if err != nil {
			fake.PutStorage("gs://box/x", opstest.Object{"content": "newer"})
		}
		return response, err
	})
	_, err := client.Upload(t.Context(), storage.Write{To: at("x")}, strings.NewReader("ours"))
	if got := fake.Contents("box")["x"]; got != "newer" || err == nil || !strings.Contains(err.Error(), "their version was kept") {
		t.Errorf("the object holds %q, and the error is %v", got, err)
	}
}

func TestAWriterWhoCameFirstIsReplaced(t *testing.T) {
	fake, client := open(t)
	fake.PutStorage("gs://box/x", opstest.Object{"content": "first"})
	must(client.Upload(t.Context(), storage.Write{To: at("x"), Seen: new(int64)}, strings.NewReader("second")))
	if got := fake.Contents("box")["x"]; got != "second" {
		t.Errorf("the object holds %q", got)
	}
}

// flipping damages the byte at an offset.
func flipping(body io.Reader, offset int) io.ReadCloser {
	content := must(io.ReadAll(body))
	content[(offset+len(content))%len(content)] ^= 1
	return io.NopCloser(bytes.NewReader(content))
}

func TestDamageIsCaughtBothWays(t *testing.T) {
	fake, client := open(t)
	object := must(client.Upload(t.Context(), storage.Write{To: at("good")}, bytes.NewReader(noise(1000))))
	transport := client.API.Transport
	client.API.Transport = roundTripper(func(r *http.Request) (*http.Response, error) {
		if r.ContentLength > 1000 {
			r.Body = flipping(r.Body, -500)
		}
		response, err := transport.RoundTrip(r)
		if r.URL.Query().Has("alt") {
			response.Body = flipping(response.Body, 500)
		}
		return response, err
	})
	for _, size := range []int{1000, chunk + 2000} {
		if _, err := client.Upload(t.Context(), storage.Write{To: at("bad")}, bytes.NewReader(noise(size))); err == nil || len(fake.Contents("box")) != 1 {
			t.Errorf("a damaged upload of %d bytes gave %v", size, err)
		}
	}
	if err := client.Download(t.Context(), io.Discard, object); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a damaged download gave %v", err)
	}
}

func TestADownloadInSlicesResumes(t *testing.T) {
	fake, client := open(t)
	content := noise(64<<20 + 3)
	object := must(client.UploadFile(t.Context(), storage.Write{To: at("x")}, bytes.NewReader(content), int64(len(content))))
	fake.Inject(opstest.Fault{Method: "download", Mishap: opstest.Cut, Times: 1})
	file := must(os.Create(filepath.Join(t.TempDir(), "x")))
	defer file.Close()
	if err := client.DownloadAt(t.Context(), file, object); err != nil || !bytes.Equal(must(os.ReadFile(file.Name())), content) {
		t.Fatalf("the file differs: %v", err)
	}
	if requests := fake.Requests("storage.objects.download"); len(requests) != 3 {
		t.Errorf("two slices and one break took %d requests", len(requests))
	}
}

func TestRangesAndCopies(t *testing.T) {
	fake, client := open(t)
	object := must(client.Upload(t.Context(), storage.Write{To: at("x")}, io.MultiReader(strings.NewReader("0123456789"), bytes.NewReader(noise(2<<20)))))
	for part, want := range map[storage.Range]string{{End: 3}: "012", {Start: 4, End: 6}: "45", {Start: object.Size}: ""} {
		var got strings.Builder
		if count := must(client.Read(t.Context(), &got, at("x"), part)); got.String() != want || int(count) != len(want) {
			t.Errorf("%v is %q", part, got.String())
		}
	}
	fake.Inject(opstest.Fault{Method: "rewrite", Skip: 1, Times: 1, Mishap: opstest.Drop})
	copied := must(client.Copy(t.Context(), storage.Write{To: at("y/z")}, object))
	if contents := fake.Contents("box"); contents["y/z"] != contents["x"] || copied.Generation != object.Generation {
		t.Errorf("the copy has %d bytes in generation %d", len(contents["y/z"]), copied.Generation)
	}
}

func TestADownloadStaysWithTheVersionThatWasLookedUp(t *testing.T) {
	fake, client := open(t)
	fake.PutStorage("gs://box", opstest.Object{"versioning": opstest.Object{"enabled": true}})
	fake.PutObject("box", "x", "first")
	object := must(client.Object(t.Context(), at("x"), storage.NoACL))
	fake.PutObject("box", "x", "later")
	var got strings.Builder
	if err := client.Download(t.Context(), &got, object); err != nil || got.String() != "first" {
		t.Errorf("got %q: %v", got.String(), err)
	}
}

func TestAFileThatShrinksIsNotSentForEver(t *testing.T) {
	fake, client := open(t)
	file := must(os.Create(filepath.Join(t.TempDir(), "x")))
	defer file.Close()
	size := must(file.Write(noise(1 << 20)))
	transport := client.API.Transport
	client.API.Transport = roundTripper(func(r *http.Request) (*http.Response, error) {
		if r.Method == http.MethodPost {
			_ = file.Truncate(1000)
		}
		return transport.RoundTrip(r)
	})
	_, err := client.UploadFile(t.Context(), storage.Write{To: at("x")}, file, int64(size))
	if err == nil || !strings.Contains(err.Error(), "ended early") || len(fake.Contents("box")) > 0 {
		t.Errorf("%v, with %d objects", err, len(fake.Contents("box")))
	}
}
