// Floor is a bare HTTP client. It exchanges the key, sends the requests in a file one after another,
// unpacks the answers and formats nothing.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"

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
