package fleet

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/kubeconfig"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// GatewayEntry asks the gateway how kubectl reaches a membership, whose project must be named by its number.
// The entry says nothing yet of how to sign in.
func GatewayEntry(ctx context.Context, gateway *service.Client, membership resource.Name) (kubeconfig.Entry, error) {
	if location := membership.In("locations"); location != "global" {
		gateway = gateway.In(location)
	}
	request := gateway.Request(http.MethodGet, membership)
	request.Verb = "generateCredentials"
	answer, err := gateway.API.Do(ctx, request)
	if err != nil {
		return kubeconfig.Entry{}, err
	}
	text, err := base64.StdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(answer.Text("kubeconfig")))
	entry, parseErr := kubeconfig.FirstEntry(text)
	if err = cmp.Or(err, parseErr); err != nil {
		return entry, fmt.Errorf("the gateway's kubeconfig for %s is of no use: %w", membership, err)
	}
	return entry, nil
}
