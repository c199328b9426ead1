package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"

	"github.com/gcops/gcops/ops/opstest"
)

const project = "https://www.googleapis.com/compute/v1/projects/" + opstest.Project

// fleet is a project of generated instances, about 2 KB each before their script.
type fleet struct {
	instances, zones, scriptBytes int
}

func zoneName(i int) string {
	return fmt.Sprintf("us-central%d-%c", 1+i/4, 'a'+i%4)
}

func noise(random *rand.ChaCha8, size int) string {
	bytes := make([]byte, size*3/4)
	_, _ = random.Read(bytes)
	return base64.StdEncoding.EncodeToString(bytes)
}

func (f fleet) fill(fake *opstest.Server) {
	random := rand.NewChaCha8([32]byte{})
	for i := range f.instances {
		zone, name := zoneName(i%f.zones), fmt.Sprintf("vm-%06d", i)
		fake.Put("projects/demo/zones/"+zone+"/instances/"+name, f.instance(i, zone, name, random))
	}
}

func (f fleet) instance(i int, zone, name string, random *rand.ChaCha8) opstest.Object {
	type (
		object = opstest.Object
		list   = []any
	)
	pick := func(words ...string) string { return words[random.Uint64()%uint64(len(words))] }
	role := pick("web", "worker", "db", "cache")
	return object{
		"id":                fmt.Sprint(random.Uint64() >> 1),
		"creationTimestamp": fmt.Sprintf("2026-%02d-%02dT%02d:%02d:07.%03d-07:00", 1+i%12, 1+i%28, i%24, i%60, i%1000),
		"status":            pick("RUNNING", "RUNNING", "RUNNING", "TERMINATED"),
		"machineType":       project + "/zones/" + zone + "/machineTypes/" + pick("e2-medium", "n2-standard-4", "n2-custom-8-32768"),
		"cpuPlatform":       "Intel Broadwell", "canIpForward": false, "deletionProtection": false, "startRestricted": false,
		"labels":   object{"role": role, "env": pick("prod", "staging")},
		"tags":     object{"items": list{role, "allow-health-checks"}},
		"metadata": object{"kind": "compute#metadata", "items": list{object{"key": "startup-script", "value": "#!/bin/sh\necho " + noise(random, 12+f.scriptBytes)}}},
		"scheduling": object{
			"automaticRestart": true, "onHostMaintenance": "MIGRATE", "preemptible": i%10 == 0, "provisioningModel": "STANDARD",
		},
		"networkInterfaces": list{object{
			"kind": "compute#networkInterface", "name": "nic0", "fingerprint": noise(random, 12), "stackType": "IPV4_ONLY",
			"network": project + "/global/networks/default", "subnetwork": project + "/regions/" + zone[:len(zone)-2] + "/subnetworks/default",
			"networkIP": fmt.Sprintf("10.%d.%d.%d", 128+i>>16, i>>8&255, i&255),
			"accessConfigs": list{object{
				"kind": "compute#accessConfig", "name": "external-nat", "type": "ONE_TO_ONE_NAT", "networkTier": "PREMIUM",
				"natIP": fmt.Sprintf("198.18.%d.%d", i>>8&255, i&255),
			}},
		}},
		"disks": list{object{
			"kind": "compute#attachedDisk", "type": "PERSISTENT", "mode": "READ_WRITE", "interface": "SCSI", "deviceName": "persistent-disk-0",
			"index": 0, "boot": true, "autoDelete": true, "diskSizeGb": "20", "source": project + "/zones/" + zone + "/disks/" + name,
			"licenses": list{"https://www.googleapis.com/compute/v1/projects/debian-cloud/global/licenses/debian-12-bookworm"},
		}},
		"serviceAccounts":        list{object{"email": opstest.Machine, "scopes": list{"https://www.googleapis.com/auth/cloud-platform"}}},
		"shieldedInstanceConfig": object{"enableIntegrityMonitoring": true, "enableSecureBoot": false, "enableVtpm": true},
	}
}

func fillManagers(count int) func(*opstest.Server) {
	return func(fake *opstest.Server) {
		for i := range count {
			at := fmt.Sprintf("/zones/%s/%%s/group-%04d", zoneName(i%4), i)
			group := fmt.Sprintf(at, "instanceGroups")
			fake.Put("projects/demo"+group, opstest.Object{"size": i % 7, "network": project + "/global/networks/default"})
			fake.Put("projects/demo"+fmt.Sprintf(at, "instanceGroupManagers"), opstest.Object{
				"baseInstanceName": fmt.Sprint("group-", i), "targetSize": i % 7, "instanceGroup": project + group,
				"instanceTemplate": project + "/global/instanceTemplates/web-v1", "status": opstest.Object{"isStable": true},
			})
		}
	}
}
