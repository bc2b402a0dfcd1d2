// An Express application with cookie sessions. Its argument is the guide's route, and it prints its port.
import express from "express"
import session from "express-session"

const app = express()
app.use(session({ secret: "only for this test", resave: false, saveUninitialized: false }))
new Function("app", process.argv[2])(app)

app.post("/login/:user", (req, res) => req.session.regenerate(() => {
  req.session.userId = req.params.user
  res.end()
}))
app.post("/logout", (req, res) => req.session.destroy(() => res.end()))

let payments = 0
app.post("/payments", (req, res) => res.status(201).send(`payment ${++payments} by ${req.session.userId}`))

const server = app.listen(0, "127.0.0.1", () => console.log(server.address().port))
