package value

import "errors"

// ErrUnsupported marks a part of an expression that gcloud may accept and gcops lacks, as against a malformed one.
var ErrUnsupported = errors.New("not supported")

// ErrWrongType is a transform's complaint about its input.
var ErrWrongType = errors.New("wrong type of value")
