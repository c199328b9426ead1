package main

import "github.com/gcops/gcops/ops/opstest"

// computeChanges are a change that reads and writes back, and a list that spans 19 projects.
func computeChanges() setting {
	return setting{name: "Compute", options: opstest.Options{Worlds: []string{"infrastructure"}}, works: []work{
		{
			name: "add-backend", line: "compute backend-services add-backend web --global --instance-group=blue --instance-group-zone=us-central1-a",
			reset: func(fake *opstest.Server) {
				fake.Put("projects/demo/global/backendServices/web", opstest.Object{"protocol": "HTTP"})
			},
		},
		{name: "images list", line: "compute images list", noFloor: true},
	}}
}
