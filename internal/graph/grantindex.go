package graph

import (
	"cmp"
	"slices"

	"github.com/kubedossier/kubedossier/shared/snapshot"
)

// grantIndex holds who may update each API group, which is how a controller gives itself away.
type grantIndex struct {
	// writers holds, by API group, the workloads whose account a rule lets update the group by name.
	writers map[string][]writer
	// written holds those groups by workload.
	written map[*Object][]string
	// outsiders holds the groups that a user or a group of users may update by name, and * if a
	// workload may update anything.
	outsiders map[string]bool
}

type writer struct {
	workload  *Object
	resources []string
}

func (g *Graph) indexGrants() *grantIndex {
	byAccount := map[[2]string][]*Object{}
	for _, object := range g.objects {
		if g.mayBeController(object) {
			account := [2]string{object.Namespace, object.ServiceAccount()}
			byAccount[account] = append(byAccount[account], object)
		}
	}
	index := &grantIndex{writers: map[string][]writer{}, written: map[*Object][]string{}, outsiders: map[string]bool{}}
	index.addGrants(g.snapshot.RBAC, byAccount)
	return index
}

func (index *grantIndex) addGrants(rbac snapshot.RBAC, byAccount map[[2]string][]*Object) {
	roles := map[[2]string][]snapshot.PolicyRule{}
	for _, role := range rbac.Roles {
		for _, rule := range role.Rules {
			if slices.ContainsFunc(rule.Verbs, func(verb string) bool { return verb == "update" || verb == "patch" || verb == "*" }) {
				name := [2]string{role.Namespace, role.Name}
				roles[name] = append(roles[name], rule)
			}
		}
	}
	for _, binding := range rbac.Bindings {
		role := [2]string{"", binding.RoleRef.Name}
		if binding.RoleRef.Kind == "Role" {
			role[0] = binding.Namespace
		}
		// People hold admin and edit, into which charts aggregate their groups.
		if binding.Default || role == [2]string{"", "admin"} || role == [2]string{"", "edit"} {
			continue
		}
		for _, rule := range roles[role] {
			for _, group := range rule.APIGroups {
				for _, subject := range binding.Subjects {
					index.addGrant(group, rule.Resources, subject, byAccount[[2]string{cmp.Or(subject.Namespace, binding.Namespace), subject.Name}])
				}
			}
		}
	}
}

func (index *grantIndex) addGrant(group string, resources []string, subject snapshot.Subject, workloads []*Object) {
	switch {
	case subject.Kind != "ServiceAccount":
		index.outsiders[group] = index.outsiders[group] || group != "*"
	case group == "*":
		index.outsiders[group] = index.outsiders[group] || len(workloads) > 0 && slices.Contains(resources, "*")
	default:
		for _, workload := range workloads {
			index.writers[group] = append(index.writers[group], writer{workload, resources})
			index.written[workload] = append(index.written[workload], group)
		}
	}
}
