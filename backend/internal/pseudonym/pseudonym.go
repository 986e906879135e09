// Package pseudonym replaces the names in objects and traces before they are explained. Doing it
// there, and not in the finished sentences, keeps a node called "a" from garbling them.
package pseudonym

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

var (
	// token is one of Kubernetes' own keys, or else any run of the characters that names have.
	token   = regexp.MustCompile(wellKnown + `|[\pL\pN_](?:[\pL\pN_.-]*[\pL\pN_])?`)
	unnamed = regexp.MustCompile(`^(?:` + wellKnown + `|\d{1,5}(?:m|[KMGT]i)?|hugepages-\w+)$`)
	// chosen are those of Kubernetes' keys in which users put a name of their own.
	chosen = regexp.MustCompile(`^node-role\.kubernetes\.io/|node-restriction\.kubernetes\.io/|\.(?:storageclass\.storage|deviceclass\.resource)\.k8s\.io/|^deviceclass\.resource\.kubernetes\.io/`)

	// common are the words of Kubernetes' vocabulary and of traces' phrases, which give nothing away.
	common = sets.New(strings.Fields(`cpu memory pods storage ephemeral-storage linux windows amd64 arm64 true false default default-scheduler
		kube-system metadata.name pod-template-hash controller-revision-hash TCP UDP SCTP NoSchedule PreferNoSchedule NoExecute Exists DoesNotExist
		node-role.kubernetes.io/control-plane node-role.kubernetes.io/master node-role.kubernetes.io/worker
		a and or in notin labels is it no not of on to any the none value effect request claim class node nodes pod volume namespace label`)...)
)

const wellKnown = `(?:[a-z0-9-]+\.)*(?:kubernetes\.io|k8s\.io)/[\w.-]*\w|nvidia\.com/gpu`

// Book gives each name one pseudonym. It is not safe for concurrent use.
type Book struct {
	salt  []byte
	known map[string]string
}

// New returns a book whose pseudonyms depend on the salt and the name alone, but for a prefix that Introduce can set.
func New(salt string) *Book { return &Book{salt: []byte(salt), known: map[string]string{}} }

// Introduce says what sort of thing a name is of, such as "node". The first to say so counts.
func (b *Book) Introduce(sort, name string) {
	if b.known[name] == "" {
		mac := hmac.New(sha256.New, b.salt)
		mac.Write([]byte(name))
		b.known[name] = sort + "-" + hex.EncodeToString(mac.Sum(nil)[:5])
	}
}

// Names replaces every word of a text that is made of names, such as a label or a selector.
func (b *Book) Names(text string) string {
	return token.ReplaceAllStringFunc(text, func(word string) string {
		if common.Has(word) || unnamed.MatchString(word) && !chosen.MatchString(word) {
			return word
		}
		b.Introduce("name", word)
		return b.known[word]
	})
}

// Prose replaces the words of a sentence that are known to be names.
func (b *Book) Prose(text string) string {
	return token.ReplaceAllStringFunc(text, func(word string) string {
		if b.known[word] == "" && !b.isGenerated(word) {
			return word
		}
		return b.Names(word)
	})
}

// isGenerated reports whether the word begins with a workload's name, as that of a pod does which was refused and so never stored.
func (b *Book) isGenerated(word string) bool {
	for i, char := range word {
		if char == '-' && strings.HasPrefix(b.known[word[:i]], "workload-") {
			return true
		}
	}
	return false
}
