package iap

import (
	"context"
	"encoding/binary"
	"errors"

	"github.com/coder/websocket"
)

// tag starts each frame, and says what follows: a length and that many bytes, or a count of the bytes received.
type tag uint16

const (
	connected   tag = 1 // the tunnel's ID
	reconnected tag = 2 // a count
	payload     tag = 4 // data
	receipt     tag = 7 // a count
)

const largestPayload = 16384

var errMalformed = errors.New("the relay's answer is not in its protocol")

type frame struct {
	tag   tag
	data  []byte
	count uint64
}

// readFrame reads only the tag of a kind of frame that it does not know.
func readFrame(ctx context.Context, socket *websocket.Conn) (frame, error) {
	_, message, err := socket.Read(ctx)
	if err != nil {
		return frame{}, err
	}
	if len(message) < 2 {
		return frame{}, errMalformed
	}
	f, rest := frame{tag: tag(binary.BigEndian.Uint16(message))}, message[2:]
	switch f.tag {
	case connected, payload:
		if len(rest) < 4 || uint64(binary.BigEndian.Uint32(rest)) > uint64(len(rest)-4) {
			return f, errMalformed
		}
		f.data = rest[4:][:binary.BigEndian.Uint32(rest)]
	case reconnected, receipt:
		if len(rest) < 8 {
			return f, errMalformed
		}
		f.count = binary.BigEndian.Uint64(rest)
	}
	return f, nil
}

func payloadFrame(data []byte) []byte {
	head := binary.BigEndian.AppendUint16(nil, uint16(payload))
	return append(binary.BigEndian.AppendUint32(head, uint32(len(data))), data...)
}

func receiptFrame(count uint64) []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint16(nil, uint16(receipt)), count)
}
