package main

import (
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

// serviceSettings are the small commands of the APIs beyond Compute and GKE.
func serviceSettings() []setting {
	worlds := []string{"projects", "identities", "secrets", "databases", "daily", "run"}
	clearPolicy := func(fake *opstest.Server) { fake.Put("cloudresourcemanager/projects/archive/policy", opstest.Object{}) }
	enable := work{name: "services enable", line: "services enable redis.googleapis.com"}
	bind := work{name: "add-iam-policy-binding", line: "projects add-iam-policy-binding archive --member=user:bo@example.com --role=roles/viewer", reset: clearPolicy}
	patch := work{name: "sql instances patch", line: "sql instances patch shop --authorized-networks=192.0.2.0/24 --quiet", noFloor: true}
	return []setting{
		{name: "Small", options: opstest.Options{Worlds: worlds}, works: []work{
			enable, bind, patch,
			{name: "projects describe", line: "projects describe demo --format='value(projectNumber)'"},
			{name: "service-accounts list", line: "iam service-accounts list"},
			{name: "secrets versions access", line: "secrets versions access latest --secret=api-key"},
			{name: "sql instances list", line: "sql instances list"},
			{name: "pubsub topics list, learned", line: "pubsub topics list"},
			{name: "run deploy", line: "run deploy shop --region=us-central1 --image=shop:v2", noFloor: true},
			{name: "logging read", line: "logging read --order=asc --limit=2"},
		}},
		{name: "50 ms, TLS", options: opstest.Options{Worlds: worlds, TLS: true, Latency: 50 * time.Millisecond}, works: []work{enable, bind}},
	}
}
