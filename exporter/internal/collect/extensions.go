package collect

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubedossier/kubedossier/exporter/internal/collect/allowlist"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/kubeapi"
	"github.com/kubedossier/kubedossier/exporter/internal/collect/wire"
	"github.com/kubedossier/kubedossier/shared/snapshot"
	"github.com/kubedossier/kubedossier/shared/triage"
)

// apiServiceObject names the fields that are read, since the type lives in the aggregator's module.
type apiServiceObject struct {
	Spec struct {
		Group, Version        string
		Service               *snapshot.ServiceRef
		CABundle              []byte
		InsecureSkipTLSVerify bool
	}
	Status struct {
		Conditions []struct {
			snapshot.Condition
			Message string
		}
	}
}

var (
	extensionDemand = demand{content: kubeapi.WholeJSON, consistent: true}
	// crdDemand allows the watch cache, which spares the server decoding megabytes of schemas. The
	// server itself follows CRDs through that cache, so what it serves is never newer.
	crdDemand = demand{content: kubeapi.Whole}
)

func planCRDs(e *export) task {
	return planList(e, crds, crdDemand, &e.snapshot.CRDs, e.readCRD)
}

func (e *export) readCRD(item *wire.Item, object *wire.CRD) snapshot.CRD {
	spec := &object.Spec
	crd := snapshot.CRD{
		Name: item.Name, Group: spec.Group, Namespaced: spec.Scope == "Namespaced", Names: spec.Names, Versions: spec.Versions,
		StoredVersions: object.Status.StoredVersions, Conditions: plainConditions(object.Status.Conditions), Ownership: ownership(item),
	}
	if spec.Conversion.Strategy == "Webhook" {
		crd.Conversion = new(e.readWebhookClient(spec.Conversion.Webhook.ClientConfig))
		crd.CAInjection = caInjection(item)
	}
	return crd
}

func planAPIServices(e *export) task {
	return planList(e, apiServices, extensionDemand, &e.snapshot.APIServices, e.readAPIService)
}

func (e *export) readAPIService(item *wire.Item, object *apiServiceObject) snapshot.APIService {
	digest, expires := e.readCABundle(object.Spec.CABundle)
	var conditions []snapshot.Condition
	var failures triage.Tally
	for _, condition := range object.Status.Conditions {
		conditions = append(conditions, condition.Condition)
		failures.Add(condition.Message, 1)
	}
	service := snapshot.APIService{
		Name: item.Name, Group: object.Spec.Group, Version: object.Spec.Version, Service: object.Spec.Service,
		Conditions: plainConditions(conditions), Ownership: ownership(item), CAInjection: caInjection(item),
		CA: digest, CAExpires: expires, NoCABundle: object.Spec.Service != nil && !object.Spec.InsecureSkipTLSVerify && expires.IsZero(),
	}
	if errors := failures.Symptoms(""); len(errors) > 0 {
		service.Failure = errors[0].Cause
	}
	return service
}

// plainConditions keeps single words. Whoever may write a status can put any text in it.
func plainConditions(conditions []snapshot.Condition) []snapshot.Condition {
	var kept []snapshot.Condition
	for _, c := range conditions {
		if allowlist.Identifier(c.Type) != "" {
			kept = append(kept, snapshot.Condition{Type: c.Type, Status: allowlist.Identifier(c.Status), Reason: allowlist.Identifier(c.Reason)})
		}
	}
	return kept
}

// caInjection finds an annotation such as cert-manager.io/inject-ca-from or OpenShift's inject-cabundle.
// It keeps the value only when that has the form NAMESPACE/NAME.
func caInjection(item *wire.Item) *snapshot.CAInjection {
	for _, annotation := range item.Annotations {
		_, request, _ := strings.Cut(annotation.Key, "/")
		value := string(annotation.Value)
		if !strings.HasPrefix(request, "inject-ca") && request != "inject-apiserver-ca" || value == "false" {
			continue
		}
		injection := &snapshot.CAInjection{Annotation: annotation.Key}
		if namespace, name, _ := strings.Cut(value, "/"); len(validation.IsDNS1123Label(namespace))+len(validation.IsDNS1123Subdomain(name)) == 0 {
			injection.Namespace, injection.Name = namespace, name
		}
		return injection
	}
	return nil
}
