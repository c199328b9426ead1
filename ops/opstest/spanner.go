package opstest

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

// The fake runs no SQL. A world gives each statement's result as DATABASE/statements/NAME, and what is
// committed is noted as DATABASE/commits/N.
func init() {
	mountAPI("spanner", "spanner/v1")
	const databases = "spanner.projects.instances.databases."
	handlers[databases+"updateDdl"] = updateSchema
	handlers[databases+"sessions.create"] = func(c *call) (Object, error) {
		_, err := c.get(path.Dir(c.path))
		return Object{"name": nameOf(c.path) + "/session", "multiplexed": true}, err
	}
	handlers[databases+"sessions.beginTransaction"] = func(c *call) (Object, error) { return Object{"id": c.beginTransaction("")}, nil }
	handlers[databases+"sessions.executeSql"] = executeStatement
	handlers[databases+"sessions.commit"] = commitTransaction
}

func (c *call) spannerDatabase() string { return path.Join(strings.Split(c.path, "/")[:7]...) }

func (c *call) noteCommit(commit Object) {
	commits := c.spannerDatabase() + "/commits"
	c.put(fmt.Sprint(commits, "/", len(c.paths(commits))+1), commit)
}

func updateSchema(c *call) (Object, error) {
	database := c.spannerDatabase()
	if _, err := c.get(database); err != nil {
		return nil, err
	}
	var statements []any
	sent, _ := c.body["statements"].([]any)
	for _, statement := range sent {
		words := strings.Fields(fmt.Sprint(statement))
		if len(words) == 0 || !strings.Contains("CREATE ALTER DROP", strings.ToUpper(words[0])) {
			return nil, invalid("Error parsing Spanner DDL statement: %s", statement)
		}
		statements = append(statements, strings.Join(words, " "))
	}
	if len(statements) == 0 {
		return nil, required("statements")
	}
	at := database + "/operations/" + cmp.Or(text(c.body, "operationId"), fmt.Sprint("_auto_op_", len(c.paths(database+"/operations"))))
	if c.store.resources[at] != "" {
		return nil, alreadyExists(nameOf(at))
	}
	c.noteCommit(Object{"statements": statements, "protoDescriptors": encodeBytes(decodeBytes(text(c.body, "protoDescriptors")))})
	c.put(at, Object{"done": true, "response": Object{"@type": "type.googleapis.com/google.protobuf.Empty"}})
	return Object{"name": nameOf(at)}, nil
}

// beginTransaction keeps a transaction among the operations, which are no part of the state.
func (c *call) beginTransaction(statement string) (id string) {
	open := c.spannerDatabase() + "/operations/transactions"
	id = fmt.Sprint(len(c.paths(open)))
	c.put(open+"/"+id, Object{"sql": statement})
	return encodeBytes([]byte(id))
}

const precommitToken = "dG9rZW4="

func executeStatement(c *call) (Object, error) {
	statement, transaction := text(c.body, "sql"), child(c.body, "transaction")
	for _, at := range c.paths(c.spannerDatabase() + "/statements") {
		known, _ := c.get(at)
		result := child(known, "result")
		switch {
		case known["sql"] != statement:
			continue
		case child(transaction, "begin")["readWrite"] != nil:
			child(result, "metadata")["transaction"] = Object{"id": c.beginTransaction(statement)}
			result["precommitToken"] = Object{"precommitToken": precommitToken, "seqNum": 1}
		case transaction["id"] != nil:
			result["stats"] = Object{"rowCountLowerBound": child(result, "stats")["rowCountExact"]}
			c.noteCommit(Object{"partitioned": statement})
		case result["stats"] != nil:
			return nil, invalid("DML statements may not be performed in single-use transactions.")
		}
		return result, nil
	}
	return nil, invalid("Syntax error: %s", statement)
}

// commitTransaction asks once more for the token that a multiplexed session must bring.
func commitTransaction(c *call) (Object, error) {
	at := c.spannerDatabase() + "/operations/transactions/" + string(decodeBytes(text(c.body, "transactionId")))
	transaction, err := c.get(at)
	if err != nil || text(child(c.body, "precommitToken"), "precommitToken") != precommitToken {
		return Object{"precommitToken": Object{"precommitToken": precommitToken, "seqNum": 1}}, err
	}
	if transaction["committed"] == nil {
		c.noteCommit(Object{"sql": transaction["sql"]})
		c.put(at, Object{"committed": true})
	}
	return Object{"commitTimestamp": updateTime}, nil
}
