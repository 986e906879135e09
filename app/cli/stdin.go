package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
)

// onDemand is a reader that is made at the first read.
type onDemand func() io.Reader

func (o onDemand) Read(p []byte) (int, error) { return o().Read(p) }

// interruptible ends a read that waits when ctx ends. Until its first read, it leaves r to others.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	return onDemand(sync.OnceValue(func() io.Reader {
		reader, writer := io.Pipe()
		context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
		go func() {
			_, err := io.Copy(writer, r)
			writer.CloseWithError(err)
		}()
		return reader
	}))
}

// confirm asks only a person at a terminal. A script that names what to delete has said enough.
func (p *program) confirm(question string) bool {
	if file, ok := p.Stdin.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return true
	}
	p.say("%s Type y or n.", question)
	answer, _ := bufio.NewReader(p.piped).ReadString('\n')
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "y")
}
