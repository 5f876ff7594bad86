package failed

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubedossier/kubedossier/internal/graph"
	"github.com/kubedossier/kubedossier/internal/shapes"
	"github.com/kubedossier/kubedossier/shared/result"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/cluster"
	"github.com/kubedossier/kubedossier/shared/rules/internal/facts/helm"
	"github.com/kubedossier/kubedossier/shared/snapshot"
)

func (f *failure) blameHook(hook helm.Object) {
	// A hook can have several events, and the recorded error says at which one it failed.
	recorded := snapshot.Facts{}
	if i := slices.IndexFunc(f.revision.Errors, func(facts snapshot.Facts) bool { return facts.Shape == shapes.HelmHookFailed }); i >= 0 {
		recorded = f.revision.Errors[i]
	}
	if slices.Contains(hook.Hook, recorded.Items) {
		narrowed := *hook.HelmObject
		narrowed.Hook = []string{recorded.Items}
		hook.HelmObject = &narrowed
	}
	f.entitle(" at its " + hook.Label())
	f.finding.Evidence = append(f.finding.Evidence, f.Evidence(f.revision.Revision, fmt.Sprintf("has the last run of %s as %s", hook.ID, hook.LastRun)))
	f.finding.Related, f.finding.DependsOn = []result.Subject{hook.ID}, []result.Subject{hook.ID}
	f.finding.Cause = "Helm goes on only when a hook has succeeded."
	step := f.describeHook(hook, recorded)
	f.finding.Fix.Summary = fmt.Sprintf("%s. Then %s. --no-hooks is a last resort, since it skips work that the chart needs, such as a migration.", step, f.Retry())

	f.Explain(f.pass, &f.finding, slices.DeleteFunc(f.pass.Symptoms(shapes.HelmHookFailed, shapes.JobFailed), func(symptom snapshot.Symptom) bool {
		if symptom.Name != "" {
			return !cluster.Names(f.pass, symptom.Facts, hook.ID)
		}
		return !slices.Contains(hook.Hook, symptom.Items) || recorded.Cause != "" && symptom.Cause != "" && recorded.Cause != symptom.Cause
	}))
}

// describeHook adds to the cause what the cluster shows of the hook, and returns the step to take.
func (f *failure) describeHook(hook helm.Object, recorded snapshot.Facts) (step string) {
	g := cluster.Graph.Of(f.pass)
	trouble, object := g.Trouble(hook.ID), g.Object(hook.ID)
	manifest := f.Manifest(f.pass, f.revision.Objects)
	running := trouble == nil && object != nil && object.Pods != nil && object.Pods.Wanted > 0
	ran := trouble != nil && (trouble.Stage == graph.Failed || trouble.Stage == graph.Crashing)
	refusal := slices.IndexFunc(f.revision.Errors, func(facts snapshot.Facts) bool {
		return facts.Shape != shapes.HelmHookFailed && facts.Shape != shapes.JobFailed
	})
	var unready []*graph.Trouble
	if strings.HasPrefix(hook.Hook[0], "post-") && (running || ran || g.Exists(hook.ID) == graph.Absent) {
		unready = helm.Unready(f.pass, manifest)
	}
	if trouble != nil {
		f.finding.Cause += " " + cluster.Sentence(trouble.String())
		f.finding.Related = nil
		f.Trace(&f.finding, trouble)
	}

	switch {
	case recorded.Cause == shapes.Exists:
		f.finding.Cause += " It could not be created, because an object of its name existed already."
		f.finding.DependsOn = []result.Subject{f.Record(f.revision.Revision)}
		return "If that object is left from an earlier run of the hook, delete it"
	case trouble != nil && trouble.Stage == graph.Missing && len(trouble.Edge.To) > 0 && strings.HasPrefix(hook.Hook[0], "pre-") &&
		slices.Contains(helm.IDs(manifest), trouble.Edge.To[0]):
		needed := trouble.Edge.To[0]
		f.finding.Cause += " The chart has that object, but Helm creates the release's own objects only after this hook."
		f.finding.Actor, f.finding.DependsOn, f.finding.Stops = result.ActorChart, nil, []result.Subject{needed, hook.ID}
		return fmt.Sprintf("In the chart, make %s a %s hook with a lower helm.sh/hook-weight, or run the hook after the release's objects. "+
			"Do not create it by hand, which Helm refuses as somebody else's", needed, hook.Hook[0])
	case len(unready) > 0:
		f.finding.Cause += fmt.Sprintf(" Such a hook usually needs the release's own workloads, and %s.", unready[0])
		f.Trace(&f.finding, unready...)
		f.finding.DependsOn = slices.DeleteFunc(slices.Clone(f.finding.Related), func(id graph.ID) bool { return id == hook.ID })
		return fmt.Sprintf("Make %s ready. If the hook still fails, read its log with %s", cluster.Listed(f.finding.DependsOn), cluster.Kubectl(g, hook.ID, "logs"))
	case ran:
		f.finding.Cause += " The reason is inside the container, and only its log shows it."
		return "Read the hook's log with " + cluster.Kubectl(g, hook.ID, "logs") + ", and repair what it reports"
	case trouble != nil:
	case refusal >= 0:
		f.finding.Cause += " Helm recorded that " + f.revision.Errors[refusal].String() + "."
	case g.Exists(hook.ID) == graph.Absent:
		f.finding.Cause += " Its object is gone, and its log with it."
		return "Follow the hook's log during the next run, and repair what it reports"
	case running:
		f.finding.Cause += " This one is still running: it waits for something, or has a sidecar that never exits."
		return "Read the hook's log with " + cluster.Kubectl(g, hook.ID, "logs", "--all-containers") + ", and let it finish or repair it"
	case object != nil:
		f.finding.Cause += " This one has succeeded since, so it took longer than Helm's --timeout."
		return "Raise --timeout"
	}
	return "Repair what keeps the hook from succeeding"
}
