package storage

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/gcops/gcops/ops/rest"
)

// Checksum is the CRC32C and the length of the bytes that were written to it.
type Checksum struct {
	crc  uint32
	Size int64
}

// ChecksumOf reads everything.
func ChecksumOf(content io.Reader) (Checksum, error) {
	var sum Checksum
	_, err := pour(&sum, content)
	return sum, err
}

func (s *Checksum) Write(p []byte) (int, error) {
	s.crc, s.Size = crc32.Update(s.crc, crc32.MakeTable(crc32.Castagnoli), p), s.Size+int64(len(p))
	return len(p), nil
}

// String is the CRC32C as the API writes it.
func (s Checksum) String() string {
	return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint32(nil, s.crc))
}

// checksum is the one that the server states.
func (o Object) checksum() Checksum {
	sum := Checksum{Size: o.Size}
	if crc, _ := base64.StdEncoding.DecodeString(o.CRC32C); len(crc) == crc32.Size {
		sum.crc = binary.BigEndian.Uint32(crc)
	}
	return sum
}

// Matches tells whether the object holds these bytes.
func (s Checksum) Matches(object Object) bool {
	return object.Size == s.Size && object.CRC32C == s.String()
}

// verify lets an object pass that shows no CRC32C, as one under a customer's key does.
func (s Checksum) verify(object Object) error {
	if object.Raw == rest.Planned || s.Matches(object) || object.CRC32C == "" && object.Size == s.Size {
		return nil
	}
	return fmt.Errorf("%s was damaged on its way: the server has %d bytes with CRC32C %s, and this side %d with %s; run the command again",
		object.Live(), object.Size, object.CRC32C, s.Size, s)
}

// then is the checksum of these bytes followed by the next. Appending n bytes multiplies a CRC by x^(8n).
func (s Checksum) then(next Checksum) Checksum {
	const xToThe8 = 1 << (31 - 8)
	for n, power := next.Size, uint32(xToThe8); n > 0; n, power = n>>1, multiply(power, power) {
		if n&1 == 1 {
			s.crc = multiply(s.crc, power)
		}
	}
	return Checksum{s.crc ^ next.crc, s.Size + next.Size}
}

// multiply multiplies two polynomials modulo Castagnoli's. The highest bit is x^0.
func multiply(a, b uint32) (product uint32) {
	for ; a != 0; a <<= 1 {
		if a>>31 == 1 {
			product ^= b
		}
		b = b>>1 ^ crc32.Castagnoli*(b&1)
	}
	return product
}

const bufferSize = 256 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// pour is io.Copy with a large buffer that is used again. The structs hide the methods that would bypass it.
func pour(to io.Writer, from io.Reader) (int64, error) {
	buffer := buffers.Get().(*[bufferSize]byte)
	defer buffers.Put(buffer)
	return io.CopyBuffer(struct{ io.Writer }{to}, struct{ io.Reader }{from}, buffer[:])
}
