package output_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/outputtest"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/ops/resource"
)

// instances makes rows of about 2 KB, with their fields in the server's order.
func instances(n int) []resource.Resource {
	const project = "https://www.googleapis.com/compute/v1/projects/my-project"
	rows := make([]resource.Resource, n)
	for i := range rows {
		rows[i] = resource.Resource(fmt.Sprintf(`{"kind":"compute#instance","id":"%[2]d7312345678901","creationTimestamp":"2024-03-%02[3]dT03:04:05.678-08:00",`+
			`"name":"web-%[2]d","description":"Serves the shop","tags":{"items":["http-server","web"],"fingerprint":"42WmSpB8rSM="},`+
			`"machineType":"%[1]s/zones/us-east1-b/machineTypes/e2-medium","status":"RUNNING","zone":"%[1]s/zones/us-east1-b","canIpForward":false,`+
			`"networkInterfaces":[{"kind":"compute#networkInterface","network":"%[1]s/global/networks/default","subnetwork":"%[1]s/regions/us-east1/subnetworks/default",`+
			`"networkIP":"10.0.0.%[3]d","name":"nic0","accessConfigs":[{"kind":"compute#accessConfig","type":"ONE_TO_ONE_NAT","name":"External NAT","natIP":"203.0.113.%[3]d","networkTier":"PREMIUM"}],"fingerprint":"9cGaSpB8rSM=","stackType":"IPV4_ONLY"}],`+
			`"disks":[{"kind":"compute#attachedDisk","type":"PERSISTENT","mode":"READ_WRITE","source":"%[1]s/zones/us-east1-b/disks/web-%[2]d","deviceName":"persistent-disk-0","index":0,"boot":true,"autoDelete":true,"interface":"SCSI","diskSizeGb":"10"}],`+
			`"metadata":{"kind":"compute#metadata","fingerprint":"7aBcSpB8rSM=","items":[{"key":"startup-script","value":"#!/bin/sh\necho \"ready\"\n"},{"key":"role","value":"web"}]},`+
			`"serviceAccounts":[{"email":"default@my-project.iam.gserviceaccount.com","scopes":["https://www.googleapis.com/auth/cloud-platform"]}],`+
			`"selfLink":"%[1]s/zones/us-east1-b/instances/web-%[2]d","scheduling":{"onHostMaintenance":"MIGRATE","automaticRestart":true,"preemptible":false,"provisioningModel":"STANDARD"},`+
			`"cpuPlatform":"Intel Broadwell","labels":{"env":"prod","shard":"%[3]d"},"labelFingerprint":"1xYzSpB8rSM=","startRestricted":false,"deletionProtection":false,`+
			`"shieldedInstanceConfig":{"enableSecureBoot":false,"enableVtpm":true,"enableIntegrityMonitoring":true},"fingerprint":"5kLmSpB8rSM=","lastStartTimestamp":"2024-03-28T03:04:15.123-07:00"}`,
			project, 1+i*7919%n, 1+i%28))
	}
	return rows
}

func BenchmarkTenThousandInstances(b *testing.B) {
	rows := instances(10_000)
	for _, c := range []struct {
		name    string
		options output.Options
	}{
		{"table", output.Options{}},
		{"json", output.Options{Format: "json"}},
		{"yaml", output.Options{Format: "yaml"}},
		{"flattened", output.Options{Format: "flattened"}},
		{"json-keys", output.Options{Format: "json(name,networkInterfaces[0].networkIP)"}},
		{"csv", output.Options{Format: "csv(name,zone,labels,creationTimestamp.date())"}},
		{"filter", output.Options{Format: "value(name)", Filter: "labels.env=prod AND name~^web-1"}},
		{"filter-date", output.Options{Format: "value(name)", Filter: "creationTimestamp>2024-03-15"}},
		{"filter-word", output.Options{Format: "value(name)", Filter: "nowhere"}},
		{"sort", output.Options{SortBy: []string{"~creationTimestamp", "name"}}},
		{"flatten", output.Options{Format: "value(name,tags.items)", Flatten: []string{"tags.items"}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			c.options.DefaultFormat, c.options.Transforms, c.options.Verbatim = outputtest.InstanceTable, transform.Compute, true
			b.ReportAllocs()
			b.SetBytes(int64(len(rows) * len(rows[0])))
			for b.Loop() {
				plan, err := output.Compile(c.options)
				if err == nil {
					_, err = plan.List(io.Discard, resource.Each(rows...))
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		if _, err := output.Compile(output.Options{DefaultFormat: outputtest.InstanceTable, Verbatim: true, Format: "value(name)", Filter: "status=RUNNING", Transforms: transform.Compute}); err != nil {
			b.Fatal(err)
		}
	}
}
