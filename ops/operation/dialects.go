package operation

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/resource"
)

// Dialect is how an API describes work in progress.
type Dialect struct {
	// Locate is the name at which to look at an operation again, or "" for an answer that is none.
	Locate func(resource.Resource) resource.Name
	// Ended tells whether it is over, well or badly.
	Ended func(resource.Resource) bool

	state  func(resource.Resource) string
	fault  func(resource.Resource) (cause string, codes []string) // no cause where all went well
	blocks time.Duration                                          // how long its wait method may block, if it has one
}

// Standard is the long-running operation that most APIs share.
var Standard = &Dialect{
	Locate: func(operation resource.Resource) resource.Name {
		if name := operation.Text("name"); strings.Contains("/"+name, "/operations/") {
			return resource.Name(name)
		}
		return ""
	},
	Ended: func(operation resource.Resource) bool { return operation.Get("done").Bool() },
	state: func(operation resource.Resource) string { return operation.Text("metadata.statusDetail") },
	fault: func(operation resource.Resource) (string, []string) {
		if !operation.Get("error").Exists() {
			return "", nil
		}
		code := "code " + operation.Text("error.code")
		return cmp.Or(operation.Text("error.message"), code), append(operation.Texts("error.details.#.reason"), code)
	},
}

// Aborted is the code of a standard operation that met another writer.
const Aborted = "code 10"

// Compute is Compute Engine's, which has a method that blocks until the end.
var Compute = &Dialect{Locate: bySelfLink, Ended: isDone, state: status, fault: listedErrors, blocks: 2 * time.Minute}

// SQL is Cloud SQL's, and that of the other APIs that took Compute's form without its wait method.
var SQL = &Dialect{Locate: bySelfLink, Ended: isDone, state: status, fault: listedErrors}

// GKE is Kubernetes Engine's.
var GKE = &Dialect{
	Locate: func(operation resource.Resource) resource.Name {
		name, _ := resource.Template("projects/{project}/locations|zones/{location}/operations/{operation}").Parse(operation.Text("selfLink"))
		return name
	},
	Ended: isDone,
	state: func(operation resource.Resource) string { return cmp.Or(operation.Text("detail"), status(operation)) },
	fault: func(operation resource.Resource) (string, []string) {
		cause := cmp.Or(operation.Text("error.message"), operation.Text("statusMessage"))
		if cause == "" && operation.Get("error.code").Int() != 0 {
			cause = "error code " + operation.Text("error.code")
		}
		return cause, nil
	},
}

// Knative is Cloud Run's, where the resource is its own operation: it has ended once the server has seen
// its latest generation and has decided the named condition, such as Ready or Completed.
func Knative(condition string) *Dialect {
	of := func(object resource.Resource) resource.Resource {
		return object.Part(`status.conditions.#(type=="` + condition + `")`)
	}
	return &Dialect{
		Locate: func(object resource.Resource) resource.Name {
			return resource.Name(strings.TrimPrefix(object.Text("metadata.selfLink"), "/"))
		},
		Ended: func(object resource.Resource) bool {
			seen := object.Get("status.observedGeneration").Int() >= object.Get("metadata.generation").Int()
			return seen && (status(of(object)) == "True" || status(of(object)) == "False")
		},
		state: func(object resource.Resource) string { return of(object).Text("message") },
		fault: func(object resource.Resource) (string, []string) {
			if decided := of(object); status(decided) == "False" {
				return cmp.Or(decided.Text("message"), decided.Text("reason"), "no reason was given"), []string{decided.Text("reason")}
			}
			return "", nil
		},
	}
}

// Failure is why an operation that has ended failed, or nil.
func (d *Dialect) Failure(operation resource.Resource) *Error {
	cause, codes := d.fault(operation)
	if cause == "" || !d.Ended(operation) {
		return nil
	}
	failure := &Error{Name: d.Locate(operation), Codes: codes, Cause: cause}
	if failure.Subject = d.describe(operation, failure.Name, func(target resource.Name) string { return string(target) }); operation.Text("user") != "" {
		failure.Subject += " as " + operation.Text("user")
	}
	return failure
}

func (d *Dialect) describe(operation resource.Resource, name resource.Name, spell func(target resource.Name) string) string {
	verb := cmp.Or(operation.Text("operationType"), operation.Text("metadata.verb"))
	target := resource.Name(cmp.Or(operation.Text("targetLink"), operation.Text("metadata.target")))
	if verb == "" || target == "" {
		return cmp.Or(name.ID(), "the operation")
	}
	return verb + " of " + spell(target)
}

// bySelfLink reads the path after the link's version.
func bySelfLink(operation resource.Resource) resource.Name {
	segments := strings.Split(operation.Text("selfLink"), "/")
	for i := 3; i < len(segments); i++ {
		if name := resource.Join(segments[i+1:]...); resource.IsVersion(segments[i]) && name.Collection().ID() == "operations" {
			return name
		}
	}
	return ""
}

func status(operation resource.Resource) string { return operation.Text("status") }

func isDone(operation resource.Resource) bool { return status(operation) == "DONE" }

func listedErrors(operation resource.Resource) (string, []string) {
	var causes []string
	for item := range operation.Items("error.errors") {
		causes = append(causes, item.Text("code")+": "+item.Text("message"))
	}
	if len(causes) == 0 && operation.Get("httpErrorStatusCode").Int() >= http.StatusBadRequest {
		return cmp.Or(operation.Text("httpErrorMessage"), operation.Text("httpErrorStatusCode")), nil
	}
	return strings.Join(causes, "; "), operation.Texts("error.errors.#.code")
}
