package catalog

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

const things = `@	name=things	host=things	path=v1
things boxes create
	is	change	format=none
	in	region	scope	property=compute/region
	in	BOX	required	?boxId="{BOX}"
	in	shelf	names	.shelf="projects/{project}/shelves/{shelf}"
	in	labels	as=map	.labels={labels}
	in	tags	as=list	.tags=["t-{tags}"]
	in	ttl	as=duration	.keep.ttl="{ttl}s"
	in	colour	as=choice
	or	dark-red	.colour="DARK_RED"
	or		.colour="NONE"
	to	POST	~/regions/{region}/boxes	.={}
things boxes delete
	is	change	asks=refuses	prints=nothing
	in	BOX	repeats	scope	names
	in	region	scope	property=compute/region
	in	global	as=switch	scope
	to	DELETE	~/regions/{region}/boxes/{BOX}
	to	DELETE	~/global/boxes/{BOX}	when=BOX,global
	to	DELETE	~/global/boxes/{BOX}
things boxes update
	is	change	format=none
	in	BOX	scope
	in	size	as=number	+size=true	.size={size}
	to	PATCH	~/boxes/{BOX}	.={}	?updateMask={mask}
`

// run returns the requests that a line sent. The first answers have the given statuses.
func run(t *testing.T, line string, statuses ...int) (sent string, err error) {
	t.Helper()
	requests := make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if n := len(requests); n < len(statuses) {
			w.WriteHeader(statuses[n])
		}
		requests <- strings.TrimSpace(r.Method + " " + r.URL.RequestURI() + " " + string(body))
		_, _ = io.WriteString(w, "{}")
	}))
	defer server.Close()
	words := strings.Split(line, " ")
	env := []string{"GOOGLE_OAUTH_ACCESS_TOKEN=t", "GOOGLE_PROJECT=p", "GOOGLE_REGION=terraform", "CLOUDSDK_API_ENDPOINT_OVERRIDES_THINGS=" + server.URL}
	if strings.Contains(words[0], "=") {
		env, words = append(env, words[0]), words[1:]
	}
	root := &cli.Command{Name: "gcops", Table: &Table{Files: fstest.MapFS{"table/things.txt": {Data: []byte(things)}}}}
	err = cli.Run(t.Context(), root, cli.Process{Env: host.Env{Vars: env}, Stdout: io.Discard, Stderr: io.Discard}, append([]string{"things", "boxes"}, words...))
	close(requests)
	for request := range requests {
		sent += request + "\n"
	}
	return strings.TrimSpace(sent), err
}

func TestALineBecomesARequest(t *testing.T) {
	for line, want := range map[string]string{
		"delete b b -q --region=r":              "DELETE /v1/projects/p/regions/r/boxes/b",
		"CLOUDSDK_COMPUTE_REGION=r delete b -q": "DELETE /v1/projects/p/regions/r/boxes/b",
		"delete b -q":                           "DELETE /v1/projects/p/global/boxes/b", // Terraform's region moves nothing
		"create b":                              "POST /v1/projects/p/regions/terraform/boxes?boxId=b {}",
		"delete projects/q/global/boxes/b -q --region=r": "DELETE /v1/projects/q/global/boxes/b",
		"delete b:x?y -q":               "DELETE /v1/projects/p/global/boxes/b%3Ax%3Fy",
		"create b --region=r --colour=": `POST /v1/projects/p/regions/r/boxes?boxId=b {"colour":"NONE"}`,
		"update b --size=010":           `PATCH /v1/projects/p/boxes/b?updateMask=size {"size":10}`,
		`create b --region=r --labels=a.b={shelf},0=" --tags=x,y --ttl=2m --colour=DARK_RED --shelf=projects/q/shelves/s`: `POST /v1/projects/p/regions/r/boxes?boxId=b ` +
			`{"colour":"DARK_RED","keep":{"ttl":"120s"},"labels":{"a.b":"{shelf}","0":"\""},"shelf":"projects/q/shelves/s","tags":["t-x","t-y"]}`,
	} {
		if got, err := run(t, line); got != want || err != nil {
			t.Errorf("%s\nsent %s (%v)\nwant %s", line, got, err, want)
		}
	}
}

func TestADoubtfulLineSendsNothing(t *testing.T) {
	for _, line := range []string{
		"delete b", "delete -q ", "delete -q ..", "delete -q -", "delete -q *", "delete -q a/b", "delete -q b projects/p/global/boxes/",
		"delete -q projects/p/global/boxes/b/lids/l", "delete b -q --region=r --global", "delete b -q --region=..", "delete b -q --project=a/b",
		"update b", "update projects/p/boxes/b --size=1", "create b --shelf=../x", "create b --shelf=", "create b --colour=blue",
		"create b --tags=x --tags=y", "create b --tags=", "update b --size=0", "delete b -q --dry-run",
	} {
		if sent, err := run(t, line); sent != "" || err == nil && !strings.Contains(line, "--dry-run") {
			t.Errorf("%s sent %q, with the error %v", line, sent, err)
		}
	}
}

func TestA404IsSuccessOnlyAfterALostAnswer(t *testing.T) {
	if _, err := run(t, "delete b -q", http.StatusServiceUnavailable, http.StatusNotFound); err != nil {
		t.Error(err)
	}
	if _, err := run(t, "delete b -q", http.StatusTooManyRequests, http.StatusNotFound); err == nil {
		t.Error("a box that was never there was deleted")
	}
}

func TestEveryRowReadsBackAsItIsWritten(t *testing.T) {
	for _, group := range append(Shipped.Names(nil), "") {
		table := cmp.Or(Shipped.group(group), things)
		var rows []*row.Row
		for _, name := range row.Commands(table) {
			found, err := row.Find(table, name)
			if err != nil {
				t.Fatal(err)
			}
			rows = append(rows, found)
		}
		if row.Format(rows) != table {
			t.Errorf("the table of %q changes", group)
		}
	}
}

// BenchmarkFind is what the table adds to the start of a command in its largest group.
func BenchmarkFind(b *testing.B) {
	path := []string{"compute", "vpn-gateways", "describe"}
	for b.Loop() {
		table := &Table{Files: embedded}
		if table.Find(path[:2]) == nil || table.Find(path) == nil {
			b.Fatal("the table lacks the command")
		}
	}
}
