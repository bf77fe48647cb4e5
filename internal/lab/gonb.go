package lab

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/discocat-go/discocat/internal/store"
)

const gonbModule = "github.com/janpfeifer/gonb"

var (
	// The module that pins GoNB, gopls and goimports, apart from the library's own dependencies.
	//go:embed tools.mod
	toolsMod []byte
	//go:embed tools.sum
	toolsSum []byte

	//go:embed mend/mend.go
	mendSource []byte
)

// An edit puts code before the one place in a file of GoNB's that holds the anchor.
type edit struct{ file, anchor, code string }

// edits join package mend to GoNB, which has no settings for any of this.
func edits() []edit {
	const dispatcher = "internal/dispatcher/dispatcher.go"
	return []edit{
		// As in Jupyter's own kernel, the stop button or an error cancels the cells that are waiting.
		// A stopped cell's own error spares those that were run after the press.
		{dispatcher, "sentStatus := SendNoBlock(", `if msgType == "execute_request" { mend.Queue(msg.ComposedMsg().Header.MsgID) }`},
		{dispatcher, `klog.V(2).Infof("Received interrupt_request.")`, "mend.Drop(); msg.Kernel().Interrupted.Store(true)"},
		{dispatcher, `replyContent["ename"] = name`, `if content["stop_on_error"] != false && !msg.Kernel().Interrupted.Load() { mend.Drop() }`},
		{dispatcher, "// Prepare the map that will hold the reply content.", `if !mend.Begin(msg.ComposedMsg().Header.MsgID, msg.ComposedMsg().Metadata) {
			return msg.Reply("execute_reply", map[string]any{"status": "aborted"}) }`},
		// A cell that was stopped while it compiled is stopped as it starts.
		{"internal/jpyexec/jpyexec.go", "if exec.stdinContent != nil {\n\t\texec.handleStaticInput()",
			"if exec.Msg.Kernel().Interrupted.Load() { exec.Msg.Kernel().CallInterruptSubscribers() }"},

		// Nothing outlives the kernel, and the kernel does not outlive Jupyter.
		{"internal/goexec/goplsclient/exec.go", "c.goplsExec.Dir = c.dir", "c.goplsExec.SysProcAttr.Setpgid = false"},
		{"main.go", "// Create a Go executor.", "go mend.FollowParent()"},
		{"main.go", "// Wait for all polling goroutines.", "mend.EndGroup()"},

		{"internal/goexec/errorpublish.go", "\t\treturn err\n\t}\n}\n\n// DisplayErrorLines",
			`if advice := mend.Advice(errorMsg); advice != "" && msg != nil { _ = kernel.PublishWriteStream(msg, kernel.StreamStderr, advice) }`},
	}
}

func (e edit) apply(folder string) error {
	path := filepath.Join(folder, e.file)
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text := string(content)
	if n := strings.Count(text, e.anchor); n != 1 {
		return fmt.Errorf("GoNB's %s holds %q %d times", e.file, e.anchor, n)
	}
	const imported = "import (\n\t\"" + gonbModule + "/internal/mend\""
	if strings.Contains(e.code, "mend.") && !strings.Contains(text, imported) {
		text = strings.Replace(text, "import (", imported, 1)
	}
	return os.WriteFile(path, []byte(strings.Replace(text, e.anchor, e.code+"\n"+e.anchor, 1)), 0o666)
}

// installTools builds the kernel and its helpers, and returns the folder that holds them.
func installTools(ctx context.Context, log io.Writer) (string, error) {
	return install(ctx, "tools@"+digest(fmt.Append(nil, toolsMod, mendSource, edits())), func(folder string) error {
		fmt.Fprintln(log, "Building the GoNB kernel, gopls and goimports (a minute or two)")
		if err := buildTools(ctx, folder); err != nil {
			return fmt.Errorf("cannot build the kernel: %w", err)
		}
		return nil
	})
}

func buildTools(ctx context.Context, folder string) error {
	goTool := func(args ...string) (string, error) {
		cmd := command(ctx, "go", args...)
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "GOBIN="+folder, "GOWORK=off", "CGO_ENABLED=0")
		return run(cmd)
	}
	err := errors.Join(
		store.WriteBytes(filepath.Join(folder, "go.mod"), toolsMod),
		store.WriteBytes(filepath.Join(folder, "go.sum"), toolsSum),
	)
	if err != nil {
		return err
	}
	original, err := goTool("list", "-mod=readonly", "-f", "{{.Dir}}", gonbModule)
	if err != nil {
		return err
	}
	mended := filepath.Join(folder, "mended")
	defer os.RemoveAll(mended)
	err = errors.Join(
		os.CopyFS(mended, os.DirFS(original)),
		store.WriteBytes(filepath.Join(mended, "internal", "mend", "mend.go"), mendSource),
		store.WriteBytes(filepath.Join(folder, "go.mod"), fmt.Appendf(nil, "%s\nreplace %s => ./mended\n", toolsMod, gonbModule)),
	)
	for _, e := range edits() {
		err = errors.Join(err, e.apply(mended))
	}
	if err != nil {
		return err
	}
	_, err = goTool("install", "-mod=readonly", "-buildvcs=false", "-trimpath", "-ldflags=-s", "tool")
	return err
}
