@import dev.mulligan.app.html.Card
@import gg.jte.Content
@param Card card
@param Content more = null
<article class="panel card ${card.tone().css()}">
  <h3><bdi>${card.title()}</bdi> <span class="tag">${card.tag()}</span></h3>
  <p class="quiet detail">${card.detail()}.</p>
  @if(!card.quotes().isEmpty())
    <div class="log">
      @for(String quote : card.quotes())
        <samp>${quote}</samp>
      @endfor
    </div>
  @endif
  <p class="next"><b>Next</b> <span>${card.nextStep()}@if(!card.command().isEmpty()) <kbd>${card.command()}</kbd>@endif</span></p>
  ${more}
</article>
