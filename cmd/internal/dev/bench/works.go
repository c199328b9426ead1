package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

// setting is one fake and the work timed against it.
type setting struct {
	name    string
	options opstest.Options
	fill    func(*opstest.Server)
	plant   func(dir string) error // writes the files that the work reads
	works   []work
}

// work is one row of the table.
type work struct {
	name, line string
	via        via
	reset      func(*opstest.Server) // before every run, so that a change has something to change
	kubeconfig string                // what the file holds before every run
	gcopsOnly  bool                  // gcloud would take minutes
	noFloor    bool                  // the requests overlap, or there are none
}

const (
	list   = "compute instances list"
	groups = "compute instance-groups"
	web    = " web --zone=us-central1-a"
)

func clearPorts(fake *opstest.Server) {
	fake.Put("projects/demo/zones/us-central1-a/instanceGroups/web", opstest.Object{"size": 2})
}

func settings() []setting {
	var (
		setPorts    = work{name: "set-named-ports", line: groups + " set-named-ports" + web + " --named-ports=http:30000", reset: clearPorts}
		resize      = work{name: "managed resize", line: groups + " managed resize" + web + " --size=3"}
		credentials = work{name: "get-credentials", line: "container clusters get-credentials prod --location=us-central1"}
		table       = work{name: "table", line: list}
		json        = work{name: "JSON", line: list + " --format=json"}
		yaml        = work{name: "YAML", line: list + " --format=yaml"}
		csv         = work{name: "CSV", line: list + " --format='csv(name,zone,status,INTERNAL_IP)'"}
		value       = work{name: "filter and value(name)", line: list + " --filter='labels.role=web AND status=RUNNING' --format='value(name)'"}
		twenty      = strings.Repeat(fmt.Sprintf("gcloud %s\ngcloud %s\ngcloud %s\ngcloud %s\n",
			setPorts.line, groups+" get-named-ports"+web, resize.line, groups+" set-named-ports"+web+" --named-ports=http:80"), 5)
		slow = opstest.Options{Worlds: opstest.Worlds(), TLS: true, Latency: 50 * time.Millisecond}
	)
	waits := []work{
		{name: resize.name, line: resize.line, noFloor: true},
		{name: "clusters resize", line: "container clusters resize prod --location=us-central1 --node-pool=jobs --num-nodes=1 --quiet", noFloor: true},
	}
	alone := func(w work) work { w.gcopsOnly = true; return w }
	contained := func(w work) work { w.name, w.via = w.name+", container", container; return w }
	var hundred string
	for i := range 100 {
		hundred += fmt.Sprintf(" vm-%06d", i)
	}
	stop := work{name: "stop", line: "compute instances stop --zone=us-central1-a" + hundred, reset: fleet{100, 1, 0}.fill, noFloor: true}

	return []setting{
		{name: "Small", options: opstest.Options{Worlds: opstest.Worlds()}, works: []work{
			setPorts, contained(setPorts), resize, credentials,
			{name: "get-credentials, 500 clusters in the file", line: credentials.line, kubeconfig: kubeconfigOf(500)},
			{name: "update-autoscaling", line: groups + " managed update-autoscaling shop --zone=us-west1-a --max-num-replicas=9"},
			{name: "unmanaged list-instances", line: groups + " unmanaged list-instances proxies --zone=us-east4-a"},
			{name: "instances describe", line: "compute instances describe web-1 --zone=us-central1-a"},
			{name: "firewall-rules list", line: "compute firewall-rules list"},
			{name: "zones list", line: "compute zones list"},
			{name: "clusters list", line: "container clusters list"},
			{name: "clusters resize", line: "container clusters resize prod --location=us-central1 --node-pool=jobs --num-nodes=1 --quiet"},
			{name: "node-pools list", line: "container node-pools list --cluster=prod --location=us-central1"},
			{name: "auth print-access-token", line: "auth print-access-token --no-user-output-enabled"},
			{name: "config get project", line: "config get project", noFloor: true},
		}},
		{name: "20 commands", options: opstest.Options{Worlds: []string{"basic"}}, works: []work{
			{name: "-c, beside sh", line: twenty, via: script},
			{name: "whole terraform apply", line: twenty, via: terraform},
		}},
		{name: "An operation of 3 s", options: opstest.Options{Worlds: opstest.Worlds(), OperationTime: 3 * time.Second}, works: waits},
		{name: "An operation of 20 s", options: opstest.Options{Worlds: opstest.Worlds(), OperationTime: 20 * time.Second}, works: waits},
		{name: "Long scripts", works: longScripts},
		computeChanges(),
		submitting(),
		{name: "10 instances", fill: fleet{10, 4, 0}.fill, works: []work{table, json}},
		{name: "100 instances", works: []work{stop}},
		{name: "1,000 managed groups", fill: fillManagers(1000), works: []work{{name: "table", line: groups + " managed list"}}},
		{name: "10,000 instances", fill: fleet{10_000, 4, 0}.fill, works: []work{
			table, contained(table), json, value, yaml, csv,
			{name: "flattened or text", line: list + " --format='flattened(name,labels,networkInterfaces)'"},
			{name: "get", line: list + " --format='get(name,zone,tags.items)'"},
			{name: "list", line: list + " --format='list(name,status,labels)'"},
			{name: "--sort-by", line: list + " --sort-by=~creationTimestamp,name"},
			{name: "--flatten", line: list + " --flatten=tags.items --format='value(name,tags.items)'"},
			{name: "--limit=10", line: list + " --limit=10", noFloor: true},
		}},
		{name: "10,000 in 120 zones", fill: fleet{10_000, 120, 0}.fill, works: []work{table}},
		{name: "500 with 100 KB of metadata", fill: fleet{500, 4, 100 << 10}.fill, works: []work{table, json}},
		{name: "100,000 instances", fill: fleet{100_000, 4, 0}.fill, works: []work{table, value, alone(json), alone(yaml), alone(csv)}},
		{name: "50 ms, TLS", options: slow, works: []work{setPorts, resize, credentials, {name: "20 commands, -c", line: twenty, via: script}, underBash(twenty)}},
		{name: "50 ms, TLS, 100 instances", options: slow, works: []work{stop}},
		{name: "50 ms, TLS, 10,000 instances", options: slow, fill: fleet{10_000, 4, 0}.fill, works: []work{table, json}},
	}
}
