package trace_test

import (
	"encoding/binary"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/zstd"

	"github.com/schedlab/schedlab/backend/trace"
)

// FuzzDecode varies what is inside the frames, since their checksums would stop nearly every change to a blob.
func FuzzDecode(f *testing.F) {
	packer, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	unpacker, _ := zstd.NewReader(nil)
	unpacked := func(frame []byte) []byte {
		data, err := unpacker.DecodeAll(frame, nil)
		if err != nil {
			f.Fatal(err)
		}
		return data
	}
	withoutLength := func(part []byte) []byte {
		_, size := binary.Uvarint(part)
		return part[size:]
	}
	for seed := range int64(8) {
		a := randomAttempt(seed)
		a.Roster = trace.NewRoster([]string{"a", "b"})
		a.Nodes = append(a.Nodes, trace.Node{Name: "b"})
		blob, _ := encode(f, a)
		roster, survey, rest := trace.Split(blob)
		f.Add(unpacked(withoutLength(roster[1:])), unpacked(withoutLength(survey)), unpacked(rest))
	}
	f.Fuzz(func(t *testing.T, roster, survey, rest []byte) {
		blob := []byte{trace.Version}
		for _, part := range [][]byte{roster, survey} {
			frame := packer.EncodeAll(part, nil)
			blob = append(binary.AppendUvarint(blob, uint64(len(frame))), frame...)
		}
		a, err := trace.Decode(packer.EncodeAll(rest, blob))
		if err != nil {
			return
		}
		blob, _ = encode(t, a)
		if again, err := trace.Decode(blob); err != nil || !cmp.Equal(a, again, cmpopts.EquateEmpty()) {
			t.Errorf("what was read does not survive being written: %v\n%s", err, cmp.Diff(a, again, cmpopts.EquateEmpty()))
		}
	})
}
