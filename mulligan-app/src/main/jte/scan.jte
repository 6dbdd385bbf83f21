@import dev.mulligan.app.html.Card
@import dev.mulligan.app.scan.ScanPage
@param ScanPage page
@template.layout(page = page, content = @`
  @template.parts.tiles(tiles = page.tiles())
  @template.parts.trends(charts = page.trends())
  @template.parts.rows(chart = page.retries(), id = "retries", of = "cause")
  @if(!page.summary().loops().isEmpty())
    <section id="loops">
      <h2>Loops</h2>
      <p class="quiet">Where an agent kept trying to no effect, the most failures first.</p>
      <div class="cards">
        @for(Card loop : page.loops())
          @template.parts.card(card = loop)
        @endfor
      </div>
      @template.parts.more(count = page.moreLoops())
    </section>
  @endif
  @template.parts.notes(title = "What these logs cannot show", notes = page.limits())
`)
