//! Cuts TOML text with a syntax error into statements: headings, and keys with their values.
//!
//! After a missing bracket, a parser stumbles on every line that follows. Parsing each statement by itself keeps one
//! mistake to one message. This is panic-mode recovery, which picks up again at the next line that starts a statement.

use std::ops::Range;

use toml_parser::lexer::{Token, TokenKind};

pub(super) struct Statement {
    pub span: Range<usize>,
    /// The bracket, or the three quotes, that it opens and never closes.
    pub unclosed: Option<Range<usize>>,
}

pub(super) struct Statements<'t> {
    text: &'t str,
    /// The tokens of each line, without space and comments. A multi-line string is part of the line that it starts on.
    lines: Vec<Vec<Token>>,
    next_line: usize,
}

impl<'t> Statements<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut lines = Vec::new();
        let mut line = Vec::new();
        for token in toml_parser::Source::new(text).lex() {
            match token.kind() {
                TokenKind::Whitespace | TokenKind::Comment => {}
                TokenKind::Newline | TokenKind::Eof if line.is_empty() => {}
                TokenKind::Newline | TokenKind::Eof => lines.push(std::mem::take(&mut line)),
                _ => line.push(token),
            }
        }
        Self { text, lines, next_line: 0 }
    }

    /// Skips what may be the rest of a broken statement.
    pub fn recover(&mut self) {
        self.next_line = self.next_start(self.next_line);
    }

    fn next_start(&self, from: usize) -> usize {
        (from..self.lines.len()).find(|&line| self.starts_statement(&self.lines[line])).unwrap_or(self.lines.len())
    }

    /// `key = ...` or `[heading]`. With a comma at its end, a line is an item of some list or table.
    fn starts_statement(&self, line: &[Token]) -> bool {
        if line.last().is_some_and(|token| token.kind() == TokenKind::Comma) {
            return false;
        }
        if line[0].kind() != TokenKind::LeftSquareBracket {
            let after_key = line.iter().map(Token::kind).find(|&kind| !is_part_of_key(kind));
            return after_key == Some(TokenKind::Equals);
        }
        let name = line.iter().find(|token| token.kind() != TokenKind::LeftSquareBracket);
        name.is_some_and(|&name| self.text[span(name)].starts_with(char::is_alphabetic))
    }

    /// The line on which all the brackets are closed again, if they ever are.
    fn closing_line(&self, first: usize) -> Option<usize> {
        let mut depth = 0;
        for (line, tokens) in self.lines.iter().enumerate().skip(first) {
            depth += tokens.iter().map(|token| nesting(token.kind())).sum::<i64>();
            if depth <= 0 {
                return Some(line);
            }
        }
        None
    }

    /// Three quotes that are never closed take all up to the end, or up to those that open the next such string.
    fn is_runaway_string(&self, token: Token) -> bool {
        if !matches!(token.kind(), TokenKind::MlBasicString | TokenKind::MlLiteralString) {
            return false;
        }
        let (quotes, rest) = self.text[span(token)].split_at(3);
        rest.strip_suffix(quotes).is_none_or(|inside| inside.contains('\n') && inside.trim_end().ends_with('='))
    }
}

impl Iterator for Statements<'_> {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        let first = self.next_line;
        let start = span(self.lines.get(first)?[0]).start;
        let closing_line = self.closing_line(first);
        self.next_line = closing_line.map_or_else(|| self.next_start(first + 1), |line| line + 1);
        let lines = &self.lines[first..self.next_line];

        if let Some(&string) = lines.iter().flatten().find(|&&token| self.is_runaway_string(token)) {
            // From here on, strings and settings have changed places.
            self.next_line = self.lines.len();
            let quotes = span(string).start..span(string).start + 3;
            return Some(Statement { span: start..quotes.start, unclosed: Some(quotes) });
        }
        let end = span(*lines.last()?.last()?).end;
        let unclosed = if closing_line.is_none() { unclosed_bracket(lines) } else { None };
        Some(Statement { span: start..end, unclosed })
    }
}

/// Which bracket lacks its partner. One with more after it on its line was most likely meant to be closed there.
fn unclosed_bracket(lines: &[Vec<Token>]) -> Option<Range<usize>> {
    let mut last_opened = None;
    for line in lines {
        let mut open: Vec<Token> = Vec::new();
        for &token in line {
            let change = nesting(token.kind());
            if change > 0 {
                open.push(token);
            } else if change < 0
                && let Some(opening) = open.pop()
                && is_square(opening) != is_square(token)
            {
                return Some(span(opening));
            }
        }
        match open.last() {
            Some(bracket) if Some(bracket) != line.last() => return Some(span(*bracket)),
            Some(&bracket) => last_opened = Some(span(bracket)),
            None => {}
        }
    }
    last_opened
}

/// What a token adds to the depth of brackets.
fn nesting(kind: TokenKind) -> i64 {
    match kind {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => -1,
        _ => 0,
    }
}

fn is_square(bracket: Token) -> bool {
    matches!(bracket.kind(), TokenKind::LeftSquareBracket | TokenKind::RightSquareBracket)
}

fn is_part_of_key(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Atom | TokenKind::Dot | TokenKind::BasicString | TokenKind::LiteralString)
}

fn span(token: Token) -> Range<usize> {
    token.span().start()..token.span().end()
}
