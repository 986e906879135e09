package question

import (
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// trialsOf returns the pods that have been traced, each with its attempts and on the node that it has now.
func trialsOf(s *sim.Simulator) (whatif.Trials, error) {
	trials := whatif.Trials{}
	for key, record := range s.Records() {
		pod := *record.Pod
		if now := s.Pod(key); now != nil {
			pod.Spec.NodeName = now.Spec.NodeName
		}
		if len(record.Attempts) == 0 {
			trials[key] = wire.Trial{Key: key, Node: pod.Spec.NodeName}
			continue
		}
		encoded, err := pod.Marshal()
		if err != nil {
			return nil, err
		}
		trials[key] = wire.Trial{Key: key, Node: pod.Spec.NodeName, Pod: encoded, Attempts: record.Attempts}
	}
	return trials, nil
}
