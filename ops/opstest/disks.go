package opstest

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

func init() {
	handlers["disks.insert"] = inserting(func(_ *call, _ string, disk Object) error {
		disk["status"] = "READY"
		return nil
	})
	handlers["disks.resize"] = changing(resizeDisk)
	handlers["disks.createSnapshot"] = createSnapshot
	handlers["images.insert"] = inserting(prepareImage)
	handlers["images.getFromFamily"] = func(c *call) (Object, error) { return c.newestImage() }
	handlers["imageFamilyViews.get"] = func(c *call) (Object, error) {
		image, err := c.newestImage()
		return Object{"image": image}, err
	}
}

func resizeDisk(c *call, disk Object) error {
	present, _ := strconv.Atoi(fmt.Sprint(disk["sizeGb"]))
	if wanted, _ := strconv.Atoi(fmt.Sprint(c.body["sizeGb"])); wanted <= present {
		return invalid("Invalid value for field 'sizeGb': '%d'. The new size must be larger than the existing size '%d' GiB.", wanted, present)
	}
	disk["sizeGb"] = fmt.Sprint(c.body["sizeGb"])
	return nil
}

func createSnapshot(c *call) (Object, error) {
	disk, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	at := projectOf(c.path) + "/global/snapshots/" + text(c.body, "name")
	if err := c.checkVacant(at); err != nil {
		return nil, err
	}
	fillIn(c.body, Object{"status": "READY", "sourceDisk": disk["selfLink"], "diskSizeGb": disk["sizeGb"], "guestFlush": c.isOn("guestFlush")})
	return c.operation(c.path, func() { c.put(at, c.body) })
}

func prepareImage(c *call, _ string, image Object) error {
	image["status"] = "READY"
	if image["sourceDisk"] == nil {
		return nil
	}
	disk, err := c.get(relative(text(image, "sourceDisk")))
	if err == nil && disk["users"] != nil && !c.isOn("forceCreate") {
		return invalid("The disk resource '%s' is already being used", relative(text(image, "sourceDisk")))
	}
	return err
}

// newestImage is the last by name, of the family that the path ends in, that is not deprecated.
func (c *call) newestImage() (newest Object, err error) {
	err = notFound(c.path)
	for _, at := range c.paths(projectOf(c.path) + "/global/images") {
		if image, _ := c.get(at); image["family"] == path.Base(c.path) && image["deprecated"] == nil {
			newest, err = image, nil
		}
	}
	return newest, err
}

func projectOf(at string) string { return path.Join(strings.SplitN(at, "/", 3)[:2]...) }
