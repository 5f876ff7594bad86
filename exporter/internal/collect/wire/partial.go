package wire

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// These types decode a part of an object, for kinds of which a cluster has too many to decode whole.
// Their field numbers come from k8s.io/api/core/v1/generated.proto.
const (
	statusPhase, statusConditions  = 1, 2
	conditionType, conditionStatus = 1, 2
	objectData                     = 2 // Secret, ConfigMap
)

// PodReadiness is the part of a PodStatus that says whether the Pod is well.
type PodReadiness struct {
	Phase      corev1.PodPhase
	Conditions []podCondition
}

type podCondition struct{ Type, Status string }

var podReady = podCondition{string(corev1.PodReady), string(corev1.ConditionTrue)}

// Ready reports whether the Ready condition is true.
func (p *PodReadiness) Ready() bool { return slices.Contains(p.Conditions, podReady) }

// Unmarshal decodes protobuf. It leaves out every condition but a true Ready.
func (p *PodReadiness) Unmarshal(message []byte) error {
	var d protobufDecoder
	for f := (field{rest: message}); d.next(&f); {
		switch f.number {
		case statusPhase:
			p.Phase = corev1.PodPhase(f.bytes)
		case statusConditions:
			if string(d.find(f.bytes, conditionType)) == podReady.Type && string(d.find(f.bytes, conditionStatus)) == podReady.Status {
				p.Conditions = append(p.Conditions, podReady)
			}
		}
	}
	return d.fault()
}

// Data returns the value of one key of a Secret or a ConfigMap, or nil. It is valid as long as the item.
// T is the type of the kind's values, which JSON writes as base64 or as text.
func Data[T []byte | string](item *Item, key string) ([]byte, error) {
	if !item.protobuf {
		var object struct{ Data map[string]T }
		err := item.Decode(&object)
		return []byte(object.Data[key]), err
	}
	var d protobufDecoder
	for f := (field{rest: item.body}); d.next(&f); {
		if f.number == objectData && string(d.find(f.bytes, pairKey)) == key {
			value := d.find(f.bytes, pairValue)
			return value, d.fault()
		}
	}
	return nil, d.fault()
}
