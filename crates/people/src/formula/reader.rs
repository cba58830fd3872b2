//! Reads formula files into a graph, by recursive descent. A call reads its function's body again, which inlines it.

use std::collections::HashMap;
use std::rc::Rc;

use flaneur_format::names;

use super::Port;
use super::graph::{Graph, Node, NodeId};
use super::lanes::Operation;
use super::tape::Formula;
use super::tokens::{self, Fault, Token, Word};

const MOST_BYTES: usize = 256 << 10;
/// Tokens read, with a function's counted again at each call.
const MOST_STEPS: usize = 200_000;
const MOST_NODES: usize = 20_000;
/// Brackets, calls and `use`s within each other.
const DEEPEST: usize = 48;
const WIDEST: usize = 4;

/// One to four numbers.
type Value = Vec<NodeId>;

/// A place in a file.
#[derive(Clone)]
struct Cursor<'a> {
    tokens: Rc<[Token<'a>]>,
    next: usize,
}

#[derive(Clone)]
enum Definition<'a> {
    Value(Value),
    Function {
        parameters: Rc<[&'a str]>,
        body: Cursor<'a>,
    },
}

/// What the names in an expression can mean.
struct Scope<'a> {
    /// A function's parameters and its own `let`s.
    locals: Vec<(&'a str, Value)>,
    /// It sees the definitions before this one, so no function can call itself.
    horizon: usize,
}

/// A formula file that has been read, with all that it uses.
pub(crate) struct Program<'a> {
    root: &'a str,
    read: &'a dyn Fn(&str) -> Result<&'a str, String>,
    graph: Graph,
    /// Each name's meanings, with the number of definitions that came before each.
    definitions: HashMap<&'a str, Vec<(usize, Definition<'a>)>>,
    defined: usize,
    used: Vec<&'a str>,
    cursor: Cursor<'a>,
    steps: usize,
    depth: usize,
}

impl<'a> Program<'a> {
    /// Reads the file `root`. `read` gives a file's text by its name.
    pub fn read(
        root: &'a str,
        read: &'a dyn Fn(&str) -> Result<&'a str, String>,
        shared: &[Port<'a>],
        varying: &[Port<'a>],
    ) -> Result<Self, Fault> {
        let mut program = Self {
            root,
            read,
            graph: Graph::default(),
            definitions: HashMap::new(),
            defined: 0,
            used: Vec::new(),
            cursor: Cursor {
                tokens: Rc::new([]),
                next: 0,
            },
            steps: 0,
            depth: 0,
        };
        for (ports, input) in [
            (shared, Node::Shared as fn(usize) -> Node),
            (varying, Node::Varying),
        ] {
            let mut indices = 0..;
            for &(name, width) in ports {
                let value = indices
                    .by_ref()
                    .take(width)
                    .map(|index| program.graph.add(input(index)))
                    .collect();
                program.define(name, Definition::Value(value));
            }
        }
        let text = read(root).map_err(|cause| Fault::of_file(root, cause))?;
        program.file(root, text)?;
        Ok(program)
    }

    /// The formula for some of its `let`s, as they stand at the end. One number stands for a list of equal ones.
    pub fn formula(&self, outputs: &[Port]) -> Result<Formula, Fault> {
        let mut nodes = Vec::new();
        for &(name, width) in outputs {
            match self
                .definitions
                .get(name)
                .and_then(|meanings| meanings.last())
            {
                Some((_, Definition::Value(value))) if [1, width].contains(&value.len()) => {
                    nodes.extend(value.iter().cycle().take(width));
                }
                _ => {
                    return Err(Fault::of_file(
                        self.root,
                        format!("it needs a `let {name}` of {width} number(s)"),
                    ));
                }
            }
        }
        Ok(Formula::new(&self.graph.nodes, &nodes))
    }

    fn define(&mut self, name: &'a str, definition: Definition<'a>) {
        self.definitions
            .entry(name)
            .or_default()
            .push((self.defined, definition));
        self.defined += 1;
    }

    fn peek(&self) -> Token<'a> {
        self.cursor.tokens[self.cursor.next]
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.cursor.next += usize::from(token.word != Word::End);
        self.steps += 1;
        token
    }

    fn takes(&mut self, word: Word) -> bool {
        (self.peek().word == word).then(|| self.take()).is_some()
    }

    fn expect(&mut self, sign: char) -> Result<(), Fault> {
        match self.takes(Word::Sign(sign)) {
            true => Ok(()),
            false => Err(self.peek().unexpected(&format!("`{sign}`"))),
        }
    }

    fn name(&mut self) -> Result<&'a str, Fault> {
        let token = self.take();
        match token.word {
            Word::Name(name) => Ok(name),
            _ => Err(token.unexpected("a name")),
        }
    }

    /// Items between commas, after a `(` and up to its `)`.
    fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut items = Vec::new();
        while !self.takes(Word::Sign(')')) {
            items.push(item(self)?);
            if !self.takes(Word::Sign(',')) && self.peek().word != Word::Sign(')') {
                return Err(self.peek().unexpected("`,` or `)`"));
            }
        }
        Ok(items)
    }

    /// Reads something that may hold more of its kind, within the limits.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        if self.depth == DEEPEST {
            return Err(self
                .peek()
                .fault(format!("brackets and calls are over {DEEPEST} deep")));
        }
        if self.steps > MOST_STEPS || self.graph.nodes.len() > MOST_NODES {
            let cause = format!(
                "with its calls written out it is over {MOST_STEPS} words or {MOST_NODES} operations"
            );
            return Err(Fault::of_file(self.root, cause));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn file(&mut self, name: &'a str, text: &'a str) -> Result<(), Fault> {
        if text.len() > MOST_BYTES {
            return Err(Fault::of_file(
                name,
                format!("it is over {} kB", MOST_BYTES >> 10),
            ));
        }
        self.used.push(name);
        let tokens = tokens::split(name, text)?.into();
        let outer = std::mem::replace(&mut self.cursor, Cursor { tokens, next: 0 });
        loop {
            let token = self.take();
            match token.word {
                Word::Name("use") => self.use_file()?,
                Word::Name("let") => {
                    let (name, value) = self.binding(&Scope {
                        locals: Vec::new(),
                        horizon: self.defined,
                    })?;
                    self.define(name, Definition::Value(value));
                }
                Word::Name("fn") => self.function()?,
                Word::End => break,
                _ => return Err(token.unexpected("`use`, `let` or `fn`")),
            }
        }
        self.cursor = outer;
        Ok(())
    }

    fn use_file(&mut self) -> Result<(), Fault> {
        let token = self.take();
        let Word::Text(name) = token.word else {
            return Err(token.unexpected("a file's name in quotation marks"));
        };
        self.expect(';')?;
        if self.used.iter().any(|used| names::same(used, name)) {
            return Ok(());
        }
        let text = (self.read)(name).map_err(|cause| token.fault(format!("{name:?}: {cause}")))?;
        self.nested(|program| program.file(name, text))
    }

    fn binding(&mut self, scope: &Scope<'a>) -> Result<(&'a str, Value), Fault> {
        let name = self.name()?;
        self.expect('=')?;
        let value = self.expression(scope, 0)?;
        self.expect(';')?;
        Ok((name, value))
    }

    fn function(&mut self) -> Result<(), Fault> {
        let name = self.name()?;
        self.expect('(')?;
        let parameters = self.list(Self::name)?.into();
        self.expect('{')?;
        let body = self.cursor.clone();
        while !matches!(self.peek().word, Word::Sign('{' | '}') | Word::End) {
            self.take();
        }
        self.expect('}')?;
        self.define(name, Definition::Function { parameters, body });
        Ok(())
    }

    /// Operands joined by signs that bind at least as tightly as `least`.
    fn expression(&mut self, scope: &Scope<'a>, least: u8) -> Result<Value, Fault> {
        let mut left = self.nested(|program| program.operand(scope))?;
        loop {
            let token = self.peek();
            let (sign, binding) = match token.word {
                Word::Sign(sign @ ('<' | '>')) => (sign, 0),
                Word::Sign(sign @ ('+' | '-')) => (sign, 1),
                Word::Sign(sign @ ('*' | '/')) => (sign, 2),
                Word::Sign('^') => ('^', 3),
                _ => return Ok(left),
            };
            if binding < least {
                return Ok(left);
            }
            self.take();
            let right = self.expression(scope, binding + 1)?;
            let (operation, operands) = match sign {
                '<' => (Operation::Less, [left, right]),
                '>' => (Operation::Less, [right, left]),
                '+' => (Operation::Add, [left, right]),
                '-' => (Operation::Subtract, [left, right]),
                '*' => (Operation::Multiply, [left, right]),
                // The reciprocal of a shared divisor is then taken only once.
                '/' => (
                    Operation::Multiply,
                    [left, self.each(token, Operation::Reciprocal, &[right])?],
                ),
                _ => (Operation::Power, [left, right]),
            };
            left = self.each(token, operation, &operands)?;
        }
    }

    fn operand(&mut self, scope: &Scope<'a>) -> Result<Value, Fault> {
        let token = self.take();
        let mut value = match token.word {
            Word::Number(number) => vec![self.graph.constant(number)],
            Word::Sign('-') => {
                let operands = [vec![self.graph.constant(0.0)], self.expression(scope, 3)?];
                return self.each(token, Operation::Subtract, &operands);
            }
            Word::Sign('(') => self.list(|program| program.expression(scope, 0))?.concat(),
            Word::Name(name) if self.takes(Word::Sign('(')) => {
                let arguments = self.list(|program| program.expression(scope, 0))?;
                self.call(token, name, arguments, scope)?
            }
            Word::Name(name) => match self.find(name, scope) {
                Some((_, Definition::Value(value))) => value,
                Some(_) => {
                    return Err(
                        token.fault(format!("{name:?} is a function, and needs its arguments"))
                    );
                }
                None => return Err(self.unknown(token, "name", name, scope)),
            },
            _ => return Err(token.unexpected("a number, a name or `(`")),
        };
        while self.takes(Word::Sign('.')) {
            let letters = self.name()?;
            let picked = letters
                .chars()
                .map(|letter| value.get("xyzw".find(letter)?).copied());
            let refuse = || token.fault(format!("a list of {} has no .{letters}", value.len()));
            value = picked.collect::<Option<_>>().ok_or_else(refuse)?;
        }
        match value.len() {
            1..=WIDEST => Ok(value),
            _ => Err(token.fault(format!("a list holds 1 to {WIDEST} numbers"))),
        }
    }

    fn find(&self, name: &str, scope: &Scope<'a>) -> Option<(usize, Definition<'a>)> {
        if let Some((_, value)) = scope.locals.iter().rfind(|local| local.0 == name) {
            return Some((0, Definition::Value(value.clone())));
        }
        let meanings = self.definitions.get(name)?;
        meanings[..meanings.partition_point(|meaning| meaning.0 < scope.horizon)]
            .last()
            .cloned()
    }

    fn unknown(&self, token: Token, kind: &str, name: &str, scope: &Scope<'a>) -> Fault {
        let earlier = self
            .definitions
            .iter()
            .filter(|(_, meanings)| meanings[0].0 < scope.horizon);
        let mut known: Vec<&str> = earlier.map(|(name, _)| *name).collect();
        known.extend(scope.locals.iter().map(|local| local.0));
        known.sort_unstable();
        token.fault(names::unknown(kind, name, known))
    }

    fn call(
        &mut self,
        token: Token,
        name: &str,
        arguments: Vec<Value>,
        scope: &Scope<'a>,
    ) -> Result<Value, Fault> {
        let require = |count: usize| match arguments.len() == count {
            true => Ok(()),
            false => Err(token.fault(format!(
                "{name} takes {count} argument(s), not {}",
                arguments.len()
            ))),
        };
        let operation = match name {
            "abs" => Operation::Abs,
            "ease" => Operation::Ease,
            "fade" => Operation::Fade,
            "floor" => Operation::Floor,
            "hash" => Operation::Hash,
            "max" => Operation::Max,
            "min" => Operation::Min,
            "mix" => Operation::Mix,
            "sin" => Operation::Sin,
            "sqrt" => Operation::Sqrt,
            "sum" => {
                require(1)?;
                let zero = self.graph.constant(0.0);
                let add = |sum, &term| self.graph.apply(Operation::Add, &[sum, term]);
                return Ok(vec![arguments[0].iter().fold(zero, add)]);
            }
            "noise" => {
                require(1)?;
                let zero = self.graph.constant(0.0);
                let place = [0, 1, 2].map(|axis| *arguments[0].get(axis).unwrap_or(&zero));
                return Ok(vec![self.graph.apply(Operation::Noise, &place)]);
            }
            _ => {
                let Some((horizon, Definition::Function { parameters, body })) =
                    self.find(name, scope)
                else {
                    return Err(self.unknown(token, "function", name, scope));
                };
                require(parameters.len())?;
                let locals = parameters.iter().copied().zip(arguments).collect();
                return self.body(body, Scope { locals, horizon });
            }
        };
        require(operation.arity())?;
        self.each(token, operation, &arguments)
    }

    fn body(&mut self, body: Cursor<'a>, mut scope: Scope<'a>) -> Result<Value, Fault> {
        let caller = std::mem::replace(&mut self.cursor, body);
        while self.takes(Word::Name("let")) {
            let local = self.binding(&scope)?;
            scope.locals.push(local);
        }
        let value = self.expression(&scope, 0)?;
        self.expect('}')?;
        self.cursor = caller;
        Ok(value)
    }

    /// Applies an operation number by number. An operand of one number goes with each of the others'.
    fn each(
        &mut self,
        token: Token,
        operation: Operation,
        operands: &[Value],
    ) -> Result<Value, Fault> {
        let width = operands.iter().map(Vec::len).max().unwrap_or(1);
        if let Some(odd) = operands
            .iter()
            .find(|operand| ![1, width].contains(&operand.len()))
        {
            return Err(token.fault(format!("a list of {} meets a list of {width}", odd.len())));
        }
        let apply = |index: usize| {
            let numbers: Vec<NodeId> = operands
                .iter()
                .map(|operand| operand[index % operand.len()])
                .collect();
            self.graph.apply(operation, &numbers)
        };
        Ok((0..width).map(apply).collect())
    }
}
