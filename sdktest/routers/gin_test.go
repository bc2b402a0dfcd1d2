package routers

import (
	"io"
	"net/http"
	"syscall"
	"testing"

	"github.com/gin-contrib/gzip"
	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"

	"github.com/idem/idem"
)

func init() {
	gin.SetMode(gin.TestMode)
	gin.DefaultErrorWriter = io.Discard
}

func guardGin(guard *idem.Guard, engine *gin.Engine) gin.HandlerFunc {
	return func(c *gin.Context) {
		client, request, answered := c.Writer, c.Request, true
		defer func() { c.Writer, c.Request = client, request }()

		guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if w != client { // the request is guarded
				// Gin has no other way to put its own writer over w.
				c.Writer, c.Request = gin.CreateTestContextOnly(w, engine).Writer, r
				c.Status(client.Status())
				client.WriteHeader(http.StatusInternalServerError) // stands only after a panic
				c.Next()
				if len(c.Errors) > 0 && !c.Writer.Written() {
					idem.MarkUnknown(r.Context(), "an error was left for middleware outside the guard")
				}
				c.Writer.WriteHeaderNow() // c.Status alone writes nothing
			}
			answered = false
		})).ServeHTTP(client, request)

		if answered { // by the guard, with a replay or a problem
			c.Abort()
		}
	}
}

func ginLogin(c *gin.Context) {
	c.Request = withUser(c.Request, c.GetString(gin.AuthUserKey))
}

var accounts = gin.Accounts{"ada": password, "u1": password}

func aroundGin(a *app) http.Handler {
	engine := gin.New()
	engine.Use(gin.Recovery(), renderGinErrors)
	return around(a.guard, ginRoutes(a, engine))
}

func insideGin(a *app) http.Handler {
	guard := a.guard
	engine := gin.New()
	engine.Use(gin.Recovery(), gzip.Gzip(gzip.DefaultCompression), gin.BasicAuth(accounts), ginLogin)
	engine.Use(guardGin(guard, engine), renderGinErrors)
	return ginRoutes(a, engine)
}

// renderGinErrors answers for handlers that only call c.Error.
func renderGinErrors(c *gin.Context) {
	if c.Next(); len(c.Errors) > 0 && !c.Writer.Written() {
		c.JSON(http.StatusInternalServerError, c.Errors)
	}
}

func ginRoutes(a *app, engine *gin.Engine) http.Handler {
	count := func(*gin.Context) { a.runs.Add(1) }
	engine.POST("/orders/:id/pay", func(c *gin.Context) {
		c.JSON(http.StatusCreated, a.pay(c.Request.Context(), c.Param("id")))
	})
	engine.POST("/accept", count, func(c *gin.Context) { c.Status(http.StatusAccepted) })
	engine.POST("/silent", count)
	engine.POST("/decline", count, func(c *gin.Context) { c.AbortWithStatus(http.StatusPaymentRequired) })
	engine.POST("/fail", count, func(c *gin.Context) { _ = c.Error(errBroken) })
	engine.POST("/abort", func(*gin.Context) { panic(http.ErrAbortHandler) }, count)
	engine.POST("/reset", func(*gin.Context) { panic(syscall.ECONNRESET) })
	for path, handler := range a.plainRoutes() {
		engine.POST(path, gin.WrapH(handler))
	}
	return engine
}

func TestGinErrorsRenderedOutsideTheGuardAreNotStoredAsSuccess(t *testing.T) {
	a := start(t, func(a *app) http.Handler {
		engine := gin.New()
		engine.Use(renderGinErrors, gin.BasicAuth(accounts), ginLogin, guardGin(a.guard, engine))
		return ginRoutes(a, engine)
	})
	unguarded := a.post("/fail", "", "")
	assert.Equal(t, http.StatusInternalServerError, unguarded.status)
	assert.Equal(t, unguarded, a.post("/fail", "k", ""))
	assertProblem(t, a.post("/fail", "k", ""), 409, idem.ErrUnknown)
	assert.EqualValues(t, 2, a.runs.Load())
}

func TestGinRunsNoMoreOfAChainThatAborted(t *testing.T) {
	a := start(t, insideGin)
	assertProblem(t, a.post("/abort", "k", ""), 502, idem.ErrCutShort)
	assert.Zero(t, a.runs.Load())
}

// Gin's Recovery takes such a panic for a client that has gone, and sets no status.
func TestGinAnswers500ToAPanicAboutAnotherConnection(t *testing.T) {
	a := start(t, insideGin)
	assert.Equal(t, http.StatusInternalServerError, a.post("/reset", "k", "").status)
	assertProblem(t, a.post("/reset", "k", ""), 409, idem.ErrUnknown)
}
