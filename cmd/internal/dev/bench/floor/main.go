// Floor is a bare HTTP client. It connects while it exchanges the key, sends the requests in a file one after
// another, unpacks the answers and formats nothing.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptrace"
	"os"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"
)

func main() {
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var requests []struct{ Method, URL, Body string }
	if err := json.Unmarshal(text, &requests); err != nil {
		return err
	}
	key, err := google.JWTConfigFromJSON([]byte(os.Getenv("GOOGLE_CREDENTIALS")), "https://www.googleapis.com/auth/cloud-platform")
	if err != nil {
		return err
	}
	client := key.Client(context.Background())
	connected := make(chan struct{})
	go func() {
		defer close(connected)
		if len(requests) > 0 && strings.HasPrefix(requests[0].URL, "https:") {
			connect(requests[0].URL)
		}
	}()
	if _, err := client.Transport.(*oauth2.Transport).Source.Token(); err != nil {
		return err
	}
	<-connected
	for _, each := range requests {
		request, err := http.NewRequest(each.Method, each.URL, strings.NewReader(each.Body))
		if err != nil {
			return err
		}
		request.Header.Set("User-Agent", "floor (gzip)")
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, response.Body)
		response.Body.Close()
		if err != nil || response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s: %w", each.URL, response.Status, err)
		}
	}
	return nil
}

// connect leaves a connection in the pool. Its request is cancelled on purpose once the handshake is done.
func connect(address string) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { cancel() }})
	if request, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil); err == nil {
		if response, err := http.DefaultClient.Do(request); err == nil {
			response.Body.Close()
		}
	}
}
