package storage

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
)

// Copy has the server copy one version of an object. With no attributes the copy keeps the original's; with any, it has only those.
func (c *Client) Copy(ctx context.Context, w Write, from Object) (Object, error) {
	if err := from.CheckName(); err != nil {
		return Object{}, err
	}
	sum := Checksum{Size: from.Size}
	if crc, _ := base64.StdEncoding.DecodeString(from.CRC32C); len(crc) == 4 {
		sum.crc = binary.BigEndian.Uint32(crc)
	}
	body, err := resource.From(w.Attributes)
	if err != nil {
		return Object{}, err
	}
	return c.guarded(ctx, w, mostRestarts, func(condition Condition) (Object, Checksum, error) {
		request := c.request(http.MethodPost, from.path()+"/rewriteTo/"+w.To.path())
		request.Body = body
		setNumber(request.Query, "sourceGeneration", from.Generation)
		setText(request.Query, "destinationPredefinedAcl", w.PredefinedACL)
		setText(request.Query, "destinationKmsKeyName", w.KMSKey)
		condition.addTo(request.Query)
		for {
			answer, err := c.API.Do(ctx, request)
			switch token := answer.Text("rewriteToken"); {
			case err != nil:
				return Object{}, sum, err
			case answer.Get("done").Bool():
				w.moved(from.Size)
				written := objectOf(w.To.Bucket, resource.Resource(answer.Get("resource").Raw))
				return written, sum, sum.verify(written)
			case token == "":
				return Object{}, sum, fmt.Errorf("the server neither finished the copy to %s nor said how to go on", w.To)
			default:
				request.Query.Set("rewriteToken", token)
			}
		}
	})
}
