package main

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
)

// textbookDB is a pool with its statements prepared.
type textbookDB struct {
	*sql.DB
	statements map[string]*sql.Stmt
}

// textbookOpener opens a database with a schema, and prepares statements that are written for
// PostgreSQL.
type textbookOpener func(s *fixture, schema string, statements ...string) (textbookDB, error)

func textbookOnSQLite(s *fixture, schema string, statements ...string) (textbookDB, error) {
	db, err := openTextbookSQLite(s, strings.ReplaceAll(schema, "bigserial", "integer"))
	// Its transactions lock the whole file.
	return prepareAll(db, err, statements, strings.NewReplacer(" FOR UPDATE", "", "$", "?"))
}

func textbookOnPostgres(s *fixture, schema string, statements ...string) (textbookDB, error) {
	url, err := startPostgres(s)
	if err != nil {
		return textbookDB{}, err
	}
	db, err := sql.Open("pgx", url)
	if err == nil {
		s.cleanup(func() { _ = db.Close() })
		db.SetMaxOpenConns(min(s.clients, 64))
		db.SetMaxIdleConns(s.clients)
		_, err = db.Exec(schema)
	}
	return prepareAll(db, err, statements, strings.NewReplacer())
}

func prepareAll(db *sql.DB, err error, statements []string, dialect *strings.Replacer) (textbookDB, error) {
	prepared := textbookDB{db, map[string]*sql.Stmt{}}
	for i := 0; i < len(statements) && err == nil; i++ {
		prepared.statements[statements[i]], err = db.Prepare(dialect.Replace(statements[i]))
	}
	return prepared, err
}

// textbookTx keeps its first error.
type textbookTx struct {
	db  textbookDB
	tx  *sql.Tx
	err error
}

func (db textbookDB) transact(work func(*textbookTx)) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	t := textbookTx{db: db, tx: tx}
	if work(&t); t.err != nil {
		return errors.Join(t.err, tx.Rollback())
	}
	return tx.Commit()
}

func (t *textbookTx) exec(statement string, args ...any) {
	if t.err == nil {
		_, t.err = t.tx.Stmt(t.db.statements[statement]).Exec(args...)
	}
}

func (t *textbookTx) number(statement string, args ...any) (n int64) {
	if t.err == nil {
		t.err = t.tx.Stmt(t.db.statements[statement]).QueryRow(args...).Scan(&n)
	}
	return n
}

const (
	checkoutSchema = `
		CREATE TABLE orders (id text PRIMARY KEY, held int NOT NULL DEFAULT 0);
		CREATE TABLE payments (id text PRIMARY KEY, amount bigint, refundable bigint, status text, request text,
			reference text UNIQUE, provider_id text UNIQUE);
		CREATE TABLE refunds (id text PRIMARY KEY, payment text, amount bigint, status text, request text,
			reference text UNIQUE, provider_id text UNIQUE);
		CREATE TABLE outbox (id bigserial PRIMARY KEY, event text)`

	holdOrder     = `INSERT INTO orders (id, held) VALUES ($1, 1) ON CONFLICT (id) DO UPDATE SET held = orders.held + 1 RETURNING held`
	beginPayment  = `INSERT INTO payments VALUES ($1, $2, 0, 'in_progress', $3, $4, NULL)`
	lockPayment   = `SELECT refundable FROM payments WHERE id = $1 FOR UPDATE`
	finishPayment = `UPDATE payments SET status = $2, provider_id = $3, refundable = amount WHERE id = $1`
	reserveRefund = `UPDATE payments SET refundable = refundable - $2 WHERE id = $1`
	beginRefund   = `INSERT INTO refunds VALUES ($1, $2, $3, 'in_progress', $4, $5, NULL)`
	finishRefund  = `UPDATE refunds SET status = $2, provider_id = $3 WHERE id = $1`
	addEvent      = `INSERT INTO outbox (event) VALUES ($1)`
)

// textbookCheckout is what a team writes for itself. It keeps no history, and has no resolver.
type textbookCheckout struct {
	textbookDB
	notes  notes
	stripe instant.Stripe
}

func textbookCheckoutOn(open textbookOpener) func(*fixture) (checkout, error) {
	return func(s *fixture) (checkout, error) {
		db, err := open(s, checkoutSchema, holdOrder, beginPayment, lockPayment, finishPayment, reserveRefund, beginRefund, finishRefund, addEvent)
		return textbookCheckout{db, s.notes, instant.Stripe{Echo: s.notes.member("metadata")}}, err
	}
}

func (t textbookCheckout) pay(order string) error {
	reference := randomKey()
	form := t.encode(url.Values{"amount": {fmt.Sprint(instant.Amount)}, "currency": {"usd"}, "payment_method": {"pm_card_visa"}, "metadata[reference]": {reference}})
	err := t.transact(func(tx *textbookTx) {
		if tx.number(holdOrder, order) > 1 {
			tx.err = errors.New("the order is held")
		}
		tx.exec(beginPayment, order, instant.Amount, form, reference)
	})
	return cmp.Or(err, t.callAndRecord("/v1/payment_intents", form, order, finishPayment, order))
}

func (t textbookCheckout) refund(order, refundCase string) error {
	reference := randomKey()
	form := t.encode(url.Values{"amount": {"1"}, "payment_intent": {order}, "metadata[reference]": {reference}})
	err := t.transact(func(tx *textbookTx) {
		if tx.number(lockPayment, order) < 1 {
			tx.err = cmp.Or(tx.err, errors.New("over the cap"))
		}
		tx.exec(reserveRefund, order, 1)
		tx.exec(beginRefund, order+refundCase, order, 1, form, reference)
	})
	return cmp.Or(err, t.callAndRecord("/v1/refunds", form, order, finishRefund, order+refundCase))
}

func (t textbookCheckout) encode(form url.Values) string {
	for name, text := range t.notes {
		form.Set("metadata["+name+"]", text)
	}
	return form.Encode()
}

type stripeReply struct{ ID, Status string }

func callStripe(stripe instant.Stripe, path, form string) (reply stripeReply, err error) {
	client := http.Client{Transport: stripe}
	response, err := client.Post("https://stripe.test"+path, "application/x-www-form-urlencoded", strings.NewReader(form))
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&reply)
	return reply, err
}

func (t textbookCheckout) callAndRecord(path, form, order, finish, id string) error {
	reply, err := callStripe(t.stripe, path, form)
	if err != nil {
		return err
	}
	event, err := json.Marshal(map[string]string{"id": id, "status": reply.Status, "provider_id": reply.ID})
	return cmp.Or(err, t.transact(func(tx *textbookTx) {
		tx.number(lockPayment, order)
		tx.exec(finish, id, reply.Status, reply.ID)
		tx.exec(addEvent, string(event))
	}))
}
