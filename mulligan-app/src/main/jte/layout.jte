@import dev.mulligan.app.html.Page
@import dev.mulligan.app.html.Stylesheet
@import gg.jte.Content
@param Page page
@param Content content
!{Stylesheet stylesheet = Stylesheet.load();}
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${stylesheet.policy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${page.headline()} &middot; Mulligan ${page.command()}</title>
<link rel="icon" href="data:,">
<style>$unsafe{stylesheet.css()}</style>
</head>
<body>
<header>
  <p class="brand">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M5 12a7.5 7.5 0 1 0 2.6-5.7M7 2.5v4.2h4.2"></path><circle cx="12.5" cy="12" r="1.2"></circle></svg>
    <b>mulligan</b> ${page.command()}
  </p>
  <h1>${page.headline()}</h1>
  <p>${page.scope()}</p>
</header>
<main>
${content}
</main>
<footer>Made by <code>mulligan ${page.command()} --html</code>. Times are UTC. This page runs no script and fetches nothing.</footer>
</body>
</html>
