package opstest

import (
	"fmt"
	"net/http"
	"strings"
)

// apiError is an answer in the shape of Google's errors.
type apiError struct {
	status          int
	reason, message string
}

func (e apiError) Error() string { return e.message }

func (e apiError) body() string {
	if e.reason == strings.ToUpper(e.reason) { // the newer APIs give a status in place of a list
		return encode(Object{"error": Object{"code": e.status, "message": e.message, "status": e.reason}})
	}
	return encode(Object{"error": Object{
		"code": e.status, "message": e.message,
		"errors": []any{Object{"domain": "global", "reason": e.reason, "message": e.message}},
	}})
}

func invalid(format string, args ...any) error {
	return apiError{http.StatusBadRequest, "invalid", fmt.Sprintf(format, args...)}
}

func required(field string) error {
	return apiError{http.StatusBadRequest, "required", fmt.Sprintf("Required field '%s' not specified", field)}
}

func notFound(at string) error {
	return apiError{http.StatusNotFound, "notFound", fmt.Sprintf("The resource '%s' was not found", at)}
}

func conditionNotMet(message string) error {
	return apiError{http.StatusPreconditionFailed, "conditionNotMet", message}
}

// notFaked is for what Google defines and the fake lacks. Clients do not retry its status.
func notFaked(what string) error {
	return apiError{http.StatusNotImplemented, "notImplemented", "The fake does not implement " + what}
}

func aborted() error {
	return apiError{http.StatusConflict, "ABORTED", "There were concurrent changes. Please retry the whole read-modify-write."}
}
