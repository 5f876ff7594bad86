package manifest

import (
	"cmp"

	"github.com/kubedossier/kubedossier/internal/crdschema"
	"github.com/kubedossier/kubedossier/internal/forms"
	"github.com/kubedossier/kubedossier/internal/state"
	"github.com/kubedossier/kubedossier/internal/tree"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// firstWords returns the first word of each item at a path.
func firstWords(node tree.Node, path string) (words []string) {
	for item := range node.Each(path) {
		words = append(words, firstWord(item.Text()))
	}
	return words
}

// roleOf leaves the name to the manifest, as bindingOf does.
func roleOf(object tree.Node) *snapshot.Role {
	role := &snapshot.Role{Aggregated: object.Has("aggregationRule")}
	for rule := range object.Each("rules") {
		role.Rules = append(role.Rules, snapshot.PolicyRule{
			Verbs: firstWords(rule, "verbs"), APIGroups: firstWords(rule, "apiGroups"), Resources: firstWords(rule, "resources"),
			ResourceNames: firstWords(rule, "resourceNames"), NonResourceURLs: firstWords(rule, "nonResourceURLs"),
		})
	}
	return role
}

func bindingOf(object tree.Node) *snapshot.Binding {
	binding := &snapshot.Binding{
		RoleRef: snapshot.RoleRef{Kind: forms.Identifier(object.Get("roleRef.kind").Text()), Name: object.Get("roleRef.name").Text()},
	}
	for subject := range object.Each("subjects") {
		binding.Subjects = append(binding.Subjects, snapshot.Subject{
			Kind: forms.Identifier(subject.Field("kind").Text()), Namespace: forms.Name(subject.Field("namespace").Text()), Name: subject.Field("name").Text(),
		})
	}
	return binding
}

// webhooksOf fills in the server's defaults. It keeps nothing of a URL.
func webhooksOf(object tree.Node) (webhooks []snapshot.Webhook) {
	selector := func(node tree.Node) *snapshot.Selector {
		if read := state.LabelSelector(node); read != nil && len(read.Requirements) > 0 {
			return read
		}
		return nil
	}
	for node := range object.Each("webhooks") {
		webhook := snapshot.Webhook{
			Name:              forms.Name(node.Field("name").Text()),
			FailurePolicy:     cmp.Or(forms.Identifier(node.Field("failurePolicy").Text()), "Fail"),
			MatchPolicy:       cmp.Or(forms.Identifier(node.Field("matchPolicy").Text()), "Equivalent"),
			NamespaceSelector: selector(node.Field("namespaceSelector")), ObjectSelector: selector(node.Field("objectSelector")),
			MatchConditions: len(firstWords(node, "matchConditions")),
			Client:          snapshot.WebhookClient{NoCABundle: len(node.Get("clientConfig.caBundle").Text()) < 100},
		}
		if service := node.Get("clientConfig.service"); service.Exists() {
			webhook.Client.Service = &snapshot.ServiceRef{
				Namespace: forms.Name(service.Field("namespace").Text()), Name: forms.Name(service.Field("name").Text()),
				Port: int32(cmp.Or(min(max(service.Field("port").Int(), 0), 1<<16), 443)),
			}
		}
		for rule := range node.Each("rules") {
			webhook.Rules = append(webhook.Rules, snapshot.WebhookRule{
				Operations: firstWords(rule, "operations"), APIGroups: firstWords(rule, "apiGroups"), APIVersions: firstWords(rule, "apiVersions"),
				Resources: firstWords(rule, "resources"), Scope: forms.Identifier(rule.Field("scope").Text()),
			})
		}
		webhooks = append(webhooks, webhook)
	}
	return webhooks
}

// schemaOf returns the fields of a CRD's served versions, or nil for one in the form of v1beta1.
func schemaOf(name string, document map[string]any) *snapshot.Schema {
	spec, _ := document["spec"].(map[string]any)
	versions, _ := spec["versions"].([]any)
	if document["apiVersion"] != "apiextensions.k8s.io/v1" {
		return nil
	}
	served := map[string]*crdschema.Props{}
	for _, item := range versions {
		version, _ := item.(map[string]any)
		schema, _ := version["schema"].(map[string]any)
		if versionName, _ := version["name"].(string); version["served"] == true && kindPattern.MatchString(versionName) {
			served[versionName] = crdschema.FromValue(schema["openAPIV3Schema"])
		}
	}
	return new(crdschema.Reduce(name, served))
}
