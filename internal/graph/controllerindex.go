package graph

import (
	"slices"
	"strings"
)

// controllerIndex holds what could tie a workload to a job.
type controllerIndex struct {
	// byProgram is by a workload's name, its containers' and the last parts of their images.
	byProgram map[string][]*Object
	// byName is by NAMESPACE/NAME.
	byName    map[string][]*Object
	byWord    map[string][]*Object
	byRelease map[[2]string][]*Object
	known     map[Job]Controller
}

// commonWords say nothing about which product a name belongs to.
var commonWords = []string{
	"", "io", "com", "org", "net", "dev", "sh", "k8s", "x", "kubernetes", "kube", "example", "system", "default", "operator", "controller",
	"controllers", "manager", "main", "app", "apps", "api", "server", "finalizer", "finalizers", "cleanup", "protection", "core", "resources", "kubectl", "anon",
}

func distinctiveWords(name string) []string {
	return slices.DeleteFunc(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-./_:", r) }),
		func(word string) bool { return slices.Contains(commonWords, word) || len(word) < 3 })
}

func (g *Graph) indexControllers() *controllerIndex {
	index := &controllerIndex{
		byProgram: map[string][]*Object{}, byWord: map[string][]*Object{},
		byRelease: map[[2]string][]*Object{}, known: map[Job]Controller{}, byName: map[string][]*Object{},
	}
	for _, object := range g.objects {
		if !g.mayBeController(object) {
			continue
		}
		index.byName[object.ID.QualifiedName()] = append(index.byName[object.ID.QualifiedName()], object)
		if namespace, release := g.Release(object.ID); release != "" {
			index.byRelease[[2]string{namespace, release}] = append(index.byRelease[[2]string{namespace, release}], object)
		}
		programs := []string{object.Name}
		for _, container := range object.Pods.Containers {
			repository, _, _ := strings.Cut(container.Image[strings.LastIndexByte(container.Image, '/')+1:], ":")
			programs = append(programs, container.Name, repository)
		}
		for _, program := range programs {
			index.byProgram[program] = append(index.byProgram[program], object)
			for _, word := range distinctiveWords(program) {
				index.byWord[word] = append(index.byWord[word], object)
			}
		}
	}
	return index
}

func (g *Graph) mayBeController(object *Object) bool {
	return g.IsWorkload(object) && object.ID.Group != "batch" && object.Deleted.IsZero()
}
