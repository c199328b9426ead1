package opstest

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"path"
	"strconv"
	"strings"
)

func init() {
	handlers["instances.insert"] = inserting(prepareInstance)
	handlers["instances.attachDisk"] = changing(attachDisk)
	handlers["instances.detachDisk"] = changing(func(c *call, instance Object) error {
		return dropMember(instance, "disks", "deviceName", c.query.Get("deviceName"))
	})
	handlers["instances.setMachineType"] = whileStopped(func(c *call, instance Object) { maps.Copy(instance, c.body) })
	handlers["instances.setMinCpuPlatform"] = handlers["instances.setMachineType"]
	handlers["instances.setServiceAccount"] = whileStopped(func(c *call, instance Object) {
		if instance["serviceAccounts"] = []any{c.body}; text(c.body, "email") == "" {
			delete(instance, "serviceAccounts")
		}
	})
	handlers["instances.updateShieldedInstanceConfig"] = whileStopped(func(c *call, instance Object) {
		mergePatch(instance, Object{"shieldedInstanceConfig": c.body})
	})
	handlers["instances.updateDisplayDevice"] = whileStopped(func(c *call, instance Object) { instance["displayDevice"] = c.body })
	handlers["instances.setDeletionProtection"] = changing(func(c *call, instance Object) error {
		instance["deletionProtection"] = c.isOn("deletionProtection")
		return nil
	})
	handlers["instances.getSerialPortOutput"] = serialPortOutput
}

func prepareInstance(c *call, at string, instance Object) error {
	if link := c.query.Get("sourceInstanceTemplate"); link != "" {
		template, err := c.get(relative(link))
		if err != nil {
			return err
		}
		fillIn(instance, child(template, "properties"))
	}
	if len(children(instance, "disks")) == 0 {
		return required("resource.disks")
	}
	for i, disk := range children(instance, "disks") {
		if err := c.provideDisk(at, i, disk); err != nil {
			return err
		}
	}
	host := crc32.ChecksumIEEE([]byte(at))%250 + 2
	for i, nic := range children(instance, "networkInterfaces") {
		fillIn(nic, Object{"name": fmt.Sprint("nic", i), "networkIP": fmt.Sprintf("10.%d.0.%d", 128+i, host)})
		for _, access := range children(nic, "accessConfigs") {
			fillIn(access, Object{"natIP": fmt.Sprint("203.0.113.", host)})
		}
	}
	instance["status"] = "RUNNING"
	return nil
}

// provideDisk finds or makes an instance's disk. A new one keeps its parameters, so that recordings show them.
func (c *call) provideDisk(instance string, index int, disk Object) error {
	fillIn(disk, Object{"deviceName": fmt.Sprint("persistent-disk-", index), "index": index})
	if source := text(disk, "source"); source != "" {
		_, err := c.get(relative(source))
		return err
	}
	if disk["type"] == "SCRATCH" {
		return nil
	}
	made := Object{"status": "READY", "users": []any{linkBase + instance}}
	for parameter, value := range child(disk, "initializeParams") {
		made[cmp.Or(map[string]string{"diskName": "name", "diskSizeGb": "sizeGb", "diskType": "type"}[parameter], parameter)] = value
	}
	name := cmp.Or(text(made, "name"), strings.TrimSuffix(fmt.Sprint(path.Base(instance), "-", index), "-0"))
	at := path.Dir(path.Dir(instance)) + "/disks/" + name
	if err := c.checkVacant(at); err != nil {
		return err
	}
	if c.fault.Operation == "" {
		c.put(at, made)
	}
	delete(disk, "initializeParams")
	disk["source"] = linkBase + at
	return nil
}

func attachDisk(c *call, instance Object) error {
	disks := children(instance, "disks")
	if _, err := memberNamed(instance, "disks", "source", linkBase+relative(text(c.body, "source"))); err == nil {
		return invalid("The disk resource '%s' is already being used by '%s'", relative(text(c.body, "source")), c.path)
	}
	if c.isOn("forceAttach") {
		c.body["forceAttach"] = true
	}
	setList(instance, "disks", append(disks, c.body))
	return c.provideDisk(c.path, len(disks), c.body)
}

func whileStopped(edit func(c *call, instance Object)) handler {
	return changing(func(c *call, instance Object) error {
		if instance["status"] != "TERMINATED" {
			return invalid("The instance '%s' must be stopped for this.", c.path)
		}
		edit(c, instance)
		return nil
	})
}

// serialPortOutput gives every instance the same few lines.
func serialPortOutput(c *call) (Object, error) {
	instance, err := c.get(path.Dir(c.path))
	if err != nil {
		return nil, err
	}
	output := fmt.Sprintf("Port %s of %s\r\nBooting \"Linux\", please wait\r\nlogin: ", cmp.Or(c.query.Get("port"), "1"), instance["name"])
	start, _ := strconv.Atoi(c.query.Get("start"))
	if start < 0 {
		start += len(output)
	}
	start = min(max(start, 0), len(output))
	return Object{
		"kind": "compute#serialPortOutput", "selfLink": linkBase + c.path,
		"contents": output[start:], "start": strconv.Itoa(start), "next": strconv.Itoa(len(output)),
	}, nil
}
