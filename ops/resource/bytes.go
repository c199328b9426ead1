package resource

import (
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
)

// ErrDamaged is data whose checksum does not agree with it.
var ErrDamaged = errors.New("the data does not match its checksum, so it was damaged on the way; run the command again")

// WithBytes is With for a field of bytes.
func (r Resource) WithBytes(path string, data []byte) Resource {
	return r.WithText(path, base64.StdEncoding.EncodeToString(data))
}

// Bytes reads a field of bytes.
func (r Resource) Bytes(path string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(r.Text(path))
	if err != nil {
		return nil, fmt.Errorf("the answer's %s: %w", path, err)
	}
	return data, nil
}

// WithCheckedBytes is WithBytes with the checksum that Google's APIs keep beside a field, as in data and dataCrc32c.
func (r Resource) WithCheckedBytes(path string, data []byte) Resource {
	return r.WithBytes(path, data).WithText(path+"Crc32c", checksum(data))
}

// CheckedBytes is Bytes that fails with ErrDamaged where the checksum beside the field disagrees.
func (r Resource) CheckedBytes(path string) ([]byte, error) {
	data, err := r.Bytes(path)
	if sum := r.Text(path + "Crc32c"); err == nil && sum != "" && sum != checksum(data) {
		return nil, ErrDamaged
	}
	return data, err
}

func checksum(data []byte) string {
	return strconv.FormatUint(uint64(crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))), 10)
}
