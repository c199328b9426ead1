package opstest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Cloud SQL runs one operation at a time on an instance. What is done to its data is noted below it, as PATH/work/N.
func init() {
	mountAPI("sql", "sqladmin/v1beta4")
	handlers["sql.instances.patch"] = patchSQLInstance
	handlers["sql.instances.delete"] = deleteSQLInstance
	handlers["sql.instances.restart"] = sqlWork("RESTART")
	handlers["sql.instances.import"] = sqlWork("IMPORT")
	handlers["sql.instances.export"] = sqlWork("EXPORT")
	handlers["sql.instances.restoreBackup"] = sqlWork("RESTORE_VOLUME")
	handlers["sql.operations.list"] = listSQLOperations
	handlers["sql.databases.list"], handlers["sql.users.list"], handlers["sql.backupRuns.list"] = listInInstance, listInInstance, listInInstance
	handlers["sql.databases.insert"] = func(c *call) (Object, error) { return c.insertSQL("CREATE_DATABASE", c.path+"/"+text(c.body, "name")) }
	handlers["sql.databases.patch"] = func(c *call) (Object, error) { return c.updateSQL("UPDATE_DATABASE", c.path) }
	handlers["sql.databases.delete"] = func(c *call) (Object, error) { return c.deleteSQL("DELETE_DATABASE", c.path) }
	handlers["sql.users.get"] = func(c *call) (Object, error) {
		return c.get(userPath(path.Dir(c.path), path.Base(c.path), c.query.Get("host")))
	}
	handlers["sql.users.insert"] = func(c *call) (Object, error) {
		return c.insertSQL("CREATE_USER", userPath(c.path, text(c.body, "name"), text(c.body, "host")))
	}
	handlers["sql.users.update"] = func(c *call) (Object, error) {
		return c.updateSQL("UPDATE_USER", userPath(c.path, c.query.Get("name"), c.query.Get("host")))
	}
	handlers["sql.users.delete"] = func(c *call) (Object, error) {
		return c.deleteSQL("DELETE_USER", userPath(c.path, c.query.Get("name"), c.query.Get("host")))
	}
	handlers["sql.backupRuns.insert"] = func(c *call) (Object, error) {
		id := strconv.Itoa(1700000000001 + len(c.paths(c.path)))
		maps.Copy(c.body, Object{"id": id, "status": "SUCCESSFUL", "type": "ON_DEMAND", "windowStartTime": updateTime})
		return c.insertSQL("BACKUP_VOLUME", c.path+"/"+id)
	}
	handlers["sql.backupRuns.delete"] = func(c *call) (Object, error) { return c.deleteSQL("DELETE_BACKUP", c.path) }
}

func userPath(users, name, host string) string {
	return users + "/" + strings.TrimSuffix(name+"@"+host, "@")
}

// sqlInstance is the path of the instance that a call is about.
func (c *call) sqlInstance() string { return path.Join(strings.Split(c.path, "/")[:5]...) }

// sqlOperations are an instance's, the newest first.
func (s *Server) sqlOperations(instance string) []string {
	paths := slices.DeleteFunc(s.paths(path.Dir(path.Dir(instance))+"/operations"), func(at string) bool {
		operation, _ := s.get(at)
		return operation["targetId"] != path.Base(instance)
	})
	slices.Reverse(paths)
	return paths
}

func listSQLOperations(c *call) (Object, error) {
	return c.page(c.sqlOperations(path.Dir(c.path) + "/instances/" + c.query.Get("instance")))
}

// sqlOperation starts one, unless another runs. The change shows only once it has ended.
func (c *call) sqlOperation(operation Object, change func()) (Object, error) {
	const links = "https://sqladmin.googleapis.com/sql/v1beta4/"
	instance := c.sqlInstance()
	if _, err := c.get(instance); err != nil {
		return nil, err
	}
	for _, at := range c.sqlOperations(instance) {
		if other, _ := c.get(at); other["status"] != "DONE" {
			return nil, apiError{http.StatusConflict, "operationInProgress", "Operation failed because another operation was already in progress."}
		}
	}
	operations := path.Dir(path.Dir(instance)) + "/operations"
	at := fmt.Sprintf("%s/op-%04d", operations, len(c.paths(operations))+1)
	maps.Copy(operation, Object{
		"kind": "sql#operation", "name": path.Base(at), "selfLink": links + nameOf(at), "status": "PENDING", "user": c.principal,
		"targetId": path.Base(instance), "targetLink": links + nameOf(instance), "insertTime": time.Now().UTC().Format(time.RFC3339Nano),
	})
	c.put(at, operation)
	fault := c.fault
	c.later(c.options.OperationTime, func() {
		c.edit(at, func(operation Object) {
			if operation["status"] = "DONE"; fault.Operation == "" {
				change()
			} else {
				operation["error"] = Object{"errors": []any{Object{"code": fault.Operation, "message": cmp.Or(fault.Message, "Injected failure")}}}
			}
		})
	})
	return operation, nil
}

func patchSQLInstance(c *call) (Object, error) {
	instance, err := c.get(c.path)
	if err != nil {
		return nil, err
	}
	version := text(child(instance, "settings"), "settingsVersion")
	if sent := child(c.body, "settings")["settingsVersion"]; sent != nil && fmt.Sprint(sent) != version {
		return nil, apiError{http.StatusPreconditionFailed, "staleData", "Condition does not match."}
	}
	return c.sqlOperation(Object{"operationType": "UPDATE"}, func() {
		settings := child(mergePatch(instance, c.body), "settings")
		number, _ := strconv.Atoi(version)
		settings["settingsVersion"], settings["dataDiskSizeGb"] = strconv.Itoa(number+1), fmt.Sprint(settings["dataDiskSizeGb"])
		dropEmptyFields(child(settings, "ipConfiguration"))
		dropEmptyFields(settings)
		c.put(c.path, instance)
	})
}

func deleteSQLInstance(c *call) (Object, error) {
	if instance, _ := c.get(c.path); child(instance, "settings")["deletionProtectionEnabled"] == true {
		return nil, invalid("The instance is protected. Please disable the deletion protection and try again.")
	}
	return c.sqlOperation(Object{"operationType": "DELETE"}, func() {
		c.removeTree(c.path)
		if strings.EqualFold(c.query.Get("enableFinalBackup"), "true") {
			c.put(path.Dir(path.Dir(c.path))+"/backups/final", Object{"description": c.query.Get("finalBackupDescription"), "ttlDays": c.query.Get("finalBackupTtlDays")})
		}
	})
}

func sqlWork(operationType string) handler {
	return func(c *call) (Object, error) {
		c.body["operationType"] = operationType
		work := withoutDefaults(c.body)
		return c.sqlOperation(c.body, func() { c.put(fmt.Sprint(c.path, "/work/", len(c.paths(c.path+"/work"))+1), work) })
	}
}

// withoutDefaults is what a request means: a copy without its kinds, or the fields that say what their absence would.
func withoutDefaults(object Object) Object {
	kept := Object{}
	for key, value := range object {
		if inner, ok := value.(Object); ok {
			value = withoutDefaults(inner)
		}
		if text := encode(value); key != "kind" && !slices.Contains([]string{"{}", "[]", "false"}, text) {
			kept[key] = value
		}
	}
	if id, set := kept["backupRunId"]; set {
		kept["backupRunId"] = fmt.Sprint(id)
	}
	return kept
}

func listInInstance(c *call) (Object, error) {
	if _, err := c.get(c.sqlInstance()); err != nil && path.Base(c.sqlInstance()) != "-" {
		return nil, err
	}
	return c.page(c.matching(c.path))
}

func (c *call) insertSQL(operationType, at string) (Object, error) {
	if c.store.resources[at] != "" {
		return nil, invalid("%s already exists.", path.Base(at))
	}
	return c.sqlOperation(Object{"operationType": operationType}, func() { c.put(at, c.body) })
}

func (c *call) updateSQL(operationType, at string) (Object, error) {
	present, err := c.get(at)
	if err != nil {
		return nil, err
	}
	return c.sqlOperation(Object{"operationType": operationType}, func() { c.put(at, mergePatch(present, c.body)) })
}

func (c *call) deleteSQL(operationType, at string) (Object, error) {
	if _, err := c.get(at); err != nil {
		return nil, err
	}
	return c.sqlOperation(Object{"operationType": operationType}, func() { c.remove(at) })
}
