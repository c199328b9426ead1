package resource

// Keep is a stream without the resources that are not wanted.
func Keep(stream Stream, wanted func(Resource) bool) Stream {
	return func(yield func(Resource, error) bool) {
		for r, err := range stream {
			if (err != nil || wanted(r)) && !yield(r, err) {
				return
			}
		}
	}
}

// Amend is a stream with each resource as change makes it.
func Amend(stream Stream, change func(Resource) Resource) Stream {
	return func(yield func(Resource, error) bool) {
		for r, err := range stream {
			if err == nil {
				r = change(r)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}
