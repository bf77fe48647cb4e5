package lab

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/discocat-go/discocat/internal/store"
)

// TimeCells runs cells in order on a new kernel, and returns how long each took
// from request to reply. Go does not link again a program that is unchanged, so
// repeats of a cell should differ, as edited cells do.
//
// It talks to the kernel itself, because the times that nbconvert records come
// from GoNB, which gives them in whole seconds.
func (l *Lab) TimeCells(ctx context.Context, cells ...string) ([]time.Duration, error) {
	folder, err := os.MkdirTemp("", "discocat-cells-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	key := rand.Text()
	connection := map[string]any{"transport": "tcp", "ip": "127.0.0.1", "signature_scheme": "hmac-sha256", "key": key}
	for _, channel := range []string{"shell", "iopub", "stdin", "control", "hb"} {
		if connection[channel+"_port"], err = freePort("127.0.0.1", 0); err != nil {
			return nil, err
		}
	}
	content, err := json.Marshal(connection)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(folder, "connection.json")
	if err := store.WriteBytes(file, content); err != nil {
		return nil, err
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	argv := l.kernel.Argv
	cmd := command(ctx, argv[0], append(slices.Clone(argv[1:len(argv)-1]), file, "-raw_error")...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "TMPDIR="+folder)
	for name, value := range l.kernel.Env {
		cmd.Env = append(cmd.Env, name+"="+os.ExpandEnv(value))
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	go func() { _ = cmd.Wait(); stop(); close(exited) }() // a dead kernel ends the wait for its reply
	defer func() { stop(); <-exited }()

	shell := zmq4.NewDealer(ctx, zmq4.WithID(zmq4.SocketIdentity(key[:8])), zmq4.WithDialerMaxRetries(200))
	defer shell.Close()
	if err := shell.Dial(fmt.Sprint("tcp://127.0.0.1:", connection["shell_port"])); err != nil {
		return nil, fmt.Errorf("the kernel did not start: %w", err)
	}
	times := make([]time.Duration, len(cells))
	for i, cell := range cells {
		start := time.Now()
		if err := executeCell(shell, key, cell); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		times[i] = time.Since(start)
	}
	return times, nil
}

// executeCell sends an execute_request of Jupyter's messaging protocol, and waits for the reply.
func executeCell(shell zmq4.Socket, key, code string) error {
	header := fmt.Appendf(nil, `{"msg_id":%q,"msg_type":"execute_request","version":"5.3"}`, rand.Text())
	content, err := json.Marshal(map[string]any{"code": code, "silent": false, "store_history": true})
	if err != nil {
		return err
	}
	parts := [][]byte{header, []byte("{}"), []byte("{}"), content}
	signature := hmac.New(sha256.New, []byte(key))
	signature.Write(slices.Concat(parts...))
	frames := append([][]byte{[]byte("<IDS|MSG>"), hex.AppendEncode(nil, signature.Sum(nil))}, parts...)
	if err := shell.SendMulti(zmq4.NewMsgFrom(frames...)); err != nil {
		return err
	}
	message, err := shell.Recv()
	if err != nil {
		return err
	}
	var reply struct{ Status, Evalue string }
	if err := json.Unmarshal(message.Frames[len(message.Frames)-1], &reply); err != nil {
		return err
	}
	if reply.Status != "ok" {
		return fmt.Errorf("%s: %s", reply.Status, reply.Evalue)
	}
	return nil
}
